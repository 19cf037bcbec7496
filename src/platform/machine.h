/* The platform of a run with its ranks placed, from the files that the user named. */
#pragma once

#include "base/command_line.h"
#include "platform/placement.h"

struct machine {
    struct platform platform;
    placement hosts;
};

/* Fills zeroed memory. Relative paths start from `directory`, if that is not null. */
bool machine_load(struct machine *machine, const struct launch *launch, const char *directory,
                  double builtin_speed, struct diag *diag);
void machine_destroy(struct machine *machine);

/* Lists each rank's host on standard error. */
void machine_print_map(const struct machine *machine);
