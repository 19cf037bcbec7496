/* smpirun stays beside the program, to tell what the program cannot: that it was killed, or that it
 * never started a simulation. */
#pragma once

#include "base/command_line.h"

/* Runs a command to its end, passing on the signals that would end us. Returns the exit status. */
int supervise(char **command, const struct launch *launch, struct diag *diag);
