/* What a run must do besides, for a program that was built with AddressSanitizer. */
#pragma once

#include "base/diag.h"
#include "smpi/core/world.h"

/* Before anything else. False if the program cannot be run as it was linked. */
bool checked_run_prepare(struct diag *diag);
/* The running rank is about to exit. What its stack points to is no leak. */
void checked_run_note_exit(const struct rank *rank);
/* Leaks are looked for only after this: a run that was cut short had no chance to free anything. */
void checked_run_note_success(void);
