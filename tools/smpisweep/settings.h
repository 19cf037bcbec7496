/* What the simulator would make of a point's settings. */
#pragma once

#include "base/command_line.h"

/* Loads the platform, places the ranks and looks up the algorithms, as a run starts by doing. */
bool settings_check(struct launch *launch, struct diag *diag);

/* Null if there is none. */
const char *trace_to_write(const struct config *config);
