/* The platform of a run with its ranks placed, from the files that the user named. */
#pragma once

#include "base/command_line.h"
#include "platform/placement.h"

struct machine {
    struct platform platform;
    placement hosts;
    bool may_spawn;     /* an input: keeps room for more ranks even if no option asks for it */
    int spare_ranks;    /* that can be spawned */
    placement universe; /* the hosts of all ranks, if there are spare ones */
};

/* Fills zeroed memory. Relative paths start from `directory`, if that is not null. The
 * platform's own settings go into the launch's, under those of the command line. */
bool machine_load(struct machine *machine, struct launch *launch, const char *directory,
                  double builtin_speed, struct diag *diag);
void machine_destroy(struct machine *machine);

/* Lists each rank's host on standard error. */
void machine_print_map(const struct machine *machine);
