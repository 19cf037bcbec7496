/* Ways to see a platform without running anything. */
#pragma once

#include "base/command_line.h"
#include "platform/platform.h"

static inline bool views_are_wanted(const struct launch *launch)
{
    return launch->action == LAUNCH_DESCRIBE || launch->route[0] || launch->graphviz;
}

/* Loads the platform, and gives each view that the command line asks for. */
bool views_show(struct launch *launch, struct diag *diag);

/* These two write to standard output. */
void describe_platform(const struct platform *platform);
bool describe_route(const struct platform *platform, const char *const ends[2], struct diag *diag);

void graphviz_write(const struct platform *platform, FILE *file);
