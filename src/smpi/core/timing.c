#include "smpi/core/timing.h"

#include "process/machine_speed.h"

/* Between two polls, much shorter bursts are real work: dropping them would stop a busy rank's
 * clock. */
#define THRESHOLD_BETWEEN_POLLS 250e-9

double world_real_speed(struct world *world)
{
    if (world->real_speed == 0)
        world->real_speed = machine_speed_for(world->config);
    return world->real_speed;
}

void rank_owe_flops(struct rank *rank, double flops)
{
    if (flops > 0)
        rank->owed_work += flops / rank->host_kind->speed;
}

void rank_owe_real_time(struct rank *rank, double seconds)
{
    double threshold = rank->world->config->cpu_threshold;
    if (seconds >=
        (rank->idle_polls > 0 ? min_double(threshold, THRESHOLD_BETWEEN_POLLS) : threshold))
        rank_owe_flops(rank, seconds * world_real_speed(rank->world));
}

void rank_charge_burst(struct rank *rank)
{
    if (LIKELY(!rank_is_aside(rank)))
        rank_owe_real_time(rank, teams_stop_stopwatch(rank));
}

void rank_compute(struct rank *rank, double seconds)
{
    struct actor *actor = rank->world->sim.running;
    if (rank->cpu && seconds > 0)
        cpu_compute(rank->cpu, actor, seconds);
    else
        actor_sleep(actor, seconds);
}

void rank_pay_overhead(struct rank *rank, double seconds)
{
    record_busy(rank);
    actor_sleep(rank->world->sim.running, seconds);
    record_idle(rank);
}

static inline void pay_debts(struct rank *rank, enum stint_kind kind)
{
    double work = rank->owed_work;
    double delay = rank->owed_delay + rank->owed_polls;
    record_debts(rank, kind);
    rank->owed_work = rank->owed_delay = rank->owed_polls = 0;
    if (rank->cpu) {
        actor_sleep(&rank->actor, delay);
        rank_compute(rank, work);
    } else {
        actor_sleep(&rank->actor, delay + work);
    }
}

void rank_pay_debts(struct rank *rank)
{
    pay_debts(rank, STINT_OUTSIDE);
}

void rank_sleep(struct rank *rank, double seconds)
{
    if (rank_is_aside(rank)) {
        actor_sleep(rank->world->sim.running, seconds);
        return;
    }
    if (rank->cpu || rank->owed_work > 0)
        rank_settle(rank);
    /* Small delays join the sleep: an event of their own would draw others to its date. */
    rank->owed_delay += seconds;
    pay_debts(rank, STINT_ASLEEP);
    rank_settle(rank);
}

double rank_read_clock(struct rank *rank, bool may_switch)
{
    if (UNLIKELY(rank_is_aside(rank)) && may_switch) {
        double now = rank->world->sim.now;
        rank_sleep(rank, rank->world->config->clock_cost);
        return now;
    }
    /* How long work takes on a crowded host is only known by doing it. */
    if (rank->cpu && rank->owed_work > 0 && may_switch)
        rank_pay_debts(rank);
    rank->owed_delay += rank->owed_polls; /* once seen, they can no longer be cut short */
    rank->sheet.seen_polls += (float)rank->owed_polls;
    rank->owed_polls = 0;
    double date = rank->world->sim.now + rank->owed_delay + rank->owed_work;
    rank->owed_delay += rank->world->config->clock_cost;
    rank->world->activity++;
    return date;
}
