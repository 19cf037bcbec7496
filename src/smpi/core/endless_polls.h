/* Finds out that ranks poll for what can no longer happen, without ever stopping a loop that would
 * end by itself.
 *
 * After many failed polls with no message and no reading of a clock, the ranks are watched. Each
 * that still runs must come back to the same registers, stack and globals. Then they must all do so
 * again, with no system call, and leave the rest of the program's memory as it was. From then on a
 * failed poll blocks, and the run ends as a deadlock. */
#pragma once

#include "smpi/core/world.h"

void endless_polls_look(struct rank *rank) RARELY_CALLED;
void endless_polls_pause(struct world *world) RARELY_CALLED;

/* The first and the last step of a poll. The second may block. */
static inline void endless_polls_enter(struct rank *rank)
{
    if (HAS_CHECKS && UNLIKELY(rank->world->polls_before_look <= 0))
        endless_polls_pause(rank->world);
}

static inline void endless_polls_leave(struct rank *rank, bool succeeded)
{
    if (succeeded)
        rank->world->activity++;
    else if (HAS_CHECKS && UNLIKELY(--rank->world->polls_before_look <= 0))
        endless_polls_look(rank);
}

void endless_polls_destroy(struct world *world);
