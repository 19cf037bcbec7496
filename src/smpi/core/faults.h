/* Hosts and links that fail. MPI has no way to go on without a rank or a message, so the run ends
 * at the first failure that touches either. */
#pragma once

#include "smpi/core/world.h"

/* Starts the platform's profiles. Requires `world->fail`. */
void world_play_profiles(struct world *world);
