#include "smpi/core/poll.h"

#include "smpi/core/timing.h"

#include <float.h>

enum {
    POLLS_PER_NAP = 64,
    POLLS_BEFORE_SPINNING = 156 * POLLS_PER_NAP,
    /* A spinning rank's naps double every so many, so a clock that it watches overshoots by 1 %. */
    NAPS_PER_DOUBLING = 64,
    MAX_DOUBLINGS = 60,
    /* Work between polls counts against spinning, by this many polls: noise alone cannot stop it.
     */
    POLLS_FORGIVEN_BY_WORK = 4 * POLLS_PER_NAP,
};

static double cost_of(const struct config *config, enum poll_kind kind)
{
    return max_double(kind == POLL_TEST ? config->test_cost : config->iprobe_cost,
                      config->timing_precision);
}

bool world_is_busy(const struct world *world)
{
    const struct sim *sim = &world->sim;
    return sim->events.pending > world->polling_ranks || sim->deferred || sim->first_ready;
}

void rank_listen(struct rank *rank, double until)
{
    rank->is_listening = true;
    if (until < INFINITY)
        actor_sleep(&rank->actor, max_double(until - rank->world->sim.now, DBL_MIN));
    else
        actor_block(&rank->actor);
    rank->is_listening = false;
}

static void sleep_before_looking(struct rank *rank, enum poll_kind kind)
{
    struct world *world = rank->world;
    double seconds = cost_of(world->config, kind) * (1 + rank->failed_polls[kind]);
    double busy_share = kind == POLL_PROBE ? world->config->iprobe_cpu_usage : 0;
    rank_settle(rank);
    world->polling_ranks++;
    rank_compute(rank, seconds * busy_share);
    actor_sleep(&rank->actor, seconds * (1 - busy_share));
    world->polling_ranks--;
}

void poll_begin(struct rank *rank, enum poll_kind kind)
{
    if (rank->world->config->polling == POLL_SLEEPING) {
        sleep_before_looking(rank, kind);
        return;
    }
    if (rank->owed_work > 0)
        rank->idle_polls = (int)max_int64(rank->idle_polls - POLLS_FORGIVEN_BY_WORK, 0);
    if (rank->owed_work + rank->owed_delay > 0)
        rank_pay_debts(rank);
}

static void nap(struct rank *rank, double news_due)
{
    struct world *world = rank->world;
    double until = min_double(world->sim.now + rank->owed_polls, news_due);
    rank->owed_polls = 0;
    world->polling_ranks++;
    rank_listen(rank, until);
    world->polling_ranks--;
}

static void owe_failed_poll(struct rank *rank, enum poll_kind kind, double news_due)
{
    const struct config *config = rank->world->config;
    double batch = POLLS_PER_NAP * cost_of(config, kind);
    int naps = rank->idle_polls - POLLS_BEFORE_SPINNING;
    if (naps < 0) {
        rank->idle_polls++;
    } else if (config->grow_poll_costs && (world_is_busy(rank->world) || news_due < INFINITY)) {
        double doubled = (double)(UINT64_C(1) << naps / NAPS_PER_DOUBLING);
        rank->owed_polls +=
            batch * doubled * (1 + (double)(naps % NAPS_PER_DOUBLING) / NAPS_PER_DOUBLING);
        rank->idle_polls += naps < MAX_DOUBLINGS * NAPS_PER_DOUBLING;
    }
    if (rank->owed_polls >= batch)
        nap(rank, news_due);
}

void poll_end(struct rank *rank, enum poll_kind kind, bool succeeded, double news_due)
{
    const struct config *config = rank->world->config;
    if (UNLIKELY(rank->world->has_failed_rank) && !succeeded && news_due == INFINITY &&
        !world_is_busy(rank->world))
        rank_listen(rank, INFINITY);
    if (config->polling == POLL_SLEEPING) {
        int *failures = &rank->failed_polls[kind];
        *failures =
            succeeded ? 0 : *failures + (config->grow_poll_costs && *failures < INT32_MAX - 1);
        return;
    }
    rank->owed_polls += cost_of(config, kind);
    if (succeeded)
        rank->idle_polls = 0;
    else
        owe_failed_poll(rank, kind, news_due);
}
