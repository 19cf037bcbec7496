/* The time that a rank spends outside communication.
 *
 * Measured computation and small delays are first owed, and paid by rank_settle() before the rank
 * next does something that others could see. Reading a clock therefore switches no context. */
#pragma once

#include "smpi/core/record.h"

static inline bool rank_is_measured(const struct rank *rank)
{
    return rank->world->config->simulate_computation && rank->stage == RANK_ACTIVE &&
           !rank->is_unmeasured;
}

/* The program's code takes over. */
static inline void rank_start_burst(struct rank *rank)
{
    if (rank_is_measured(rank))
        stopwatch_start(&rank->world->stopwatch);
}

void rank_charge_burst(struct rank *rank);

/* The simulator's code takes over. */
static inline void rank_end_burst(struct rank *rank)
{
    if (rank_is_measured(rank))
        rank_charge_burst(rank);
}

void rank_pay_debts(struct rank *rank);

/* Before anything but a poll. May block, and then leaves some other process resident. */
static inline void rank_settle(struct rank *rank)
{
    rank->idle_polls = 0;
    if (rank->owed_work + rank->owed_delay + rank->owed_polls > 0)
        rank_pay_debts(rank);
    record_call(rank, false);
}

/* Blocks for work that would take one of the host's cores `seconds`. */
void rank_compute(struct rank *rank, double seconds);

/* Whether the program's code that is running is a callback of a nonblocking call, such as a
 * reduction. The rank itself is then blocked somewhere else, and its accounts must be left alone.
 */
static inline bool rank_is_aside(const struct rank *rank)
{
    return rank->world->sim.running != &rank->actor;
}

/* Blocks for a sleep of the program's, after all that the rank owes. */
void rank_sleep(struct rank *rank, double seconds);

/* Blocks the running actor, which works for the rank, for the overhead of a message. */
void rank_pay_overhead(struct rank *rank, double seconds) RARELY_CALLED;

/* Owes the work of `flops`, or of `seconds` on the real machine if that reaches the threshold. */
void rank_owe_flops(struct rank *rank, double flops);
void rank_owe_real_time(struct rank *rank, double seconds);

/* The rank's date. Reading it has a cost. May block only if `may_switch`. */
double rank_read_clock(struct rank *rank, bool may_switch);

/* In flop/s: smpi/host-speed, or else the measured speed. */
double world_real_speed(struct world *world);
