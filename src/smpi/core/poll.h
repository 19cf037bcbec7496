/* What tests and probes cost. A poll is poll_begin(), a look, then poll_end(). Both may block.
 *
 * Sleeping polls are SimGrid's: the k-th failure in a row first waits k times the cost.
 *
 * Adaptive polls are owed, and paid in batches by a nap that any news for the rank cuts short: so
 * it sees a message when it arrives. A rank that has done nothing else for very many polls is taken
 * to be spinning, and its naps then grow for as long as something else is under way. */
#pragma once

#include "smpi/core/world.h"

void poll_begin(struct rank *rank, enum poll_kind kind);
/* `news_due` is a date at which the look is known to succeed, or INFINITY. */
void poll_end(struct rank *rank, enum poll_kind kind, bool succeeded, double news_due);

/* Blocks until there is news, or until a date that may be INFINITY. */
void rank_listen(struct rank *rank, double until);

/* One of the rank's requests has completed, or a message has come for it. */
static inline void rank_notify(struct rank *rank)
{
    if (UNLIKELY(rank->is_listening))
        actor_wake(&rank->actor);
}

/* Whether anything but polling is under way in the simulation. */
bool world_is_busy(const struct world *world);
