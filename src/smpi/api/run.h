/* A whole run of a program: from the settings to the summary. */
#pragma once

#include "base/handover.h"
#include "process/process.h"

/* Returns the exit status, with all output written. */
int run_program(const struct program *program, const struct handover *handover);
