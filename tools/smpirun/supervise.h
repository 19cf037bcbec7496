/* smpirun stays beside the program, to tell what the program cannot: that it was killed, or that it
 * never started a simulation. */
#pragma once

#include "base/diag.h"

/* Runs a command to its end, passing on the signals that would end us. Returns the exit status. */
int supervise(char **command, bool shows_progress, struct diag *diag);
