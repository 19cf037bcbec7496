/* What tests and probes cost. A poll is poll_begin(), a look, then poll_end(). Both may block.
 *
 * Sleeping polls are SimGrid's: the k-th failure in a row first waits k times the cost.
 *
 * Adaptive polls are owed, and paid in batches by a nap that any news for the rank cuts short: so
 * it sees a message when it arrives.
 *
 * The naps of a spinning rank grow for as long as something else is under way. Growth would
 * overcharge a loop that ends by itself, so a rank counts as spinning only when its registers,
 * stack and small globals go round in a cycle, or when it has polled for far longer. */
#pragma once

#include "smpi/core/world.h"

/* In the entry point of a poll, whose prologue this makes save all of its caller's registers. */
#define POLL_NOTE_CALLER(rank)                                                                     \
    (__builtin_unwind_init(),                                                                      \
     (rank)->spin.caller = (const char *)__builtin_frame_address(0) - CALLER_REGISTER_BYTES)

enum { CALLER_REGISTER_BYTES = 5 * sizeof(void *) }; /* x86-64's, besides the frame pointer */

/* From spin.caller to the top of the stack; 0 if the program runs on a stack of its own. */
size_t rank_program_stack_bytes(const struct rank *rank);

void poll_begin(struct rank *rank, enum poll_kind kind);
/* `news_due` is a date at which the look is known to succeed, or INFINITY. */
void poll_end(struct rank *rank, enum poll_kind kind, bool succeeded, double news_due);

/* The same two steps for a poll that is adaptive whatever the options say. */
void poll_catch_up(struct rank *rank);
void poll_owe(struct rank *rank, double cost, bool succeeded, double news_due);

/* Blocks until there is news, or until a date that may be INFINITY. */
void rank_listen(struct rank *rank, double until);

/* One of the rank's requests has completed, or a message has come for it. */
static inline void rank_notify(struct rank *rank)
{
    rank->idle_polls = 0; /* its next polls may be for other things, and must be cheap */
    if (UNLIKELY(rank->is_listening))
        actor_wake(&rank->actor);
}

/* Whether anything but polling is under way in the simulation. */
bool world_is_busy(const struct world *world);
