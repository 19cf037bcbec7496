/* Puts a tool, such as a debugger, in front of the program. */
#pragma once

#include "base/command_line.h"

/* Fills an empty list with what is to be run, and a null. The words last as long as the process. */
bool wrapper_make_command(const struct launch *launch, text_list *command, struct diag *diag);
