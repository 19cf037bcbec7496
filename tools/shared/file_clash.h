/* Keeps a slip on the command line from replacing one of the user's files with an output. */
#pragma once

#include "base/command_line.h"

/* Whether the user has set the option to the name of a file that is read. */
bool option_names_an_input(const struct config *config, enum option_index option);
/* Adds the platform, and the files that options name. */
void add_launch_inputs(text_list *inputs, const struct launch *launch);

/* Fails, with a message, if an output is the same file as an input or as another output. Null paths
 * are skipped, and so are pipes and devices. */
bool outputs_are_apart(const text_list *outputs, const text_list *inputs, struct diag *diag);
