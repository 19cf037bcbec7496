/* What becomes of a signal that ends the run. A crash is reported at once. An interruption may
 * strike inside malloc() or the simulator, so it waits for a moment at which the run's state is
 * whole: a switch, or the program's own code. */
#pragma once

#include "process/process.h"

#include <signal.h>

/* From our handler. Returns only if the end has been put off. */
void fatal_signal_handle(const siginfo_t *info, void *context, bool is_crash);
bool fatal_signal_is_pending(void);

/* Before a handler of the program's gets a fault. If it raises the signal again, as Fortran's does,
 * the report is of this fault. */
void fatal_signal_note_fault(const siginfo_t *info, void *context);
