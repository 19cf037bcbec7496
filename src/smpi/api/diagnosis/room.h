/* Refuses a run that cannot fit in the memory, before it has filled it. */
#pragma once

#include "base/config.h"

/* Counts only what each rank is sure to need. `globals_bytes` is what a rank's copy of them takes,
 * or 0 while that is unknown. */
bool room_suffices(const struct config *config, int ranks, size_t globals_bytes, struct diag *diag);
