#include "smpi/core/poll.h"

#include "smpi/core/endless_polls.h"
#include "smpi/core/timing.h"

#include <float.h>

enum {
    POLLS_PER_NAP = 64,
    /* After these, a rank's state is watched for a cycle during a further few. */
    POLLS_BEFORE_WATCHING = 8192,
    POLLS_WATCHED = 512,
    MAX_WATCHED_STACK_BYTES = 16384,
    /* Without a cycle, the patience of all the polling ranks together, and the least that each
     * has. */
    SHARED_PATIENCE = 4 << 20,
    LEAST_PATIENCE = 1 << 16,
    /* A spinning rank's naps double every so many, so each is about 1 % of the wait so far. */
    NAPS_PER_DOUBLING = 64,
    MAX_DOUBLINGS = 60,
    /* Work between polls counts against spinning, by this many polls: noise alone cannot stop
     * it. */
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

/* A long row of failed polls is recorded as one call, even if they are of several kinds. */
static inline void record_poll(struct rank *rank, int failures)
{
    if (failures < POLLS_PER_NAP || !rank->sheet.call)
        record_call(rank, true);
}

static void sleep_before_looking(struct rank *rank, enum poll_kind kind)
{
    struct world *world = rank->world;
    double seconds = cost_of(world->config, kind) * (1 + rank->failed_polls[kind]);
    double busy_share = kind == POLL_PROBE ? world->config->iprobe_cpu_usage : 0;
    rank->idle_polls = 0;
    rank_pay_debts(rank);
    record_poll(rank, rank->failed_polls[kind]);
    record_polls(rank, seconds, false);
    world->polling_ranks++;
    rank_compute(rank, seconds * busy_share);
    actor_sleep(&rank->actor, seconds * (1 - busy_share));
    world->polling_ranks--;
}

static inline void catch_up(struct rank *rank)
{
    if (rank->owed_work > 0)
        rank->idle_polls = (int)max_int64(rank->idle_polls - POLLS_FORGIVEN_BY_WORK, 0);
    if (rank->owed_work + rank->owed_delay > 0)
        rank_pay_debts(rank);
}

void poll_catch_up(struct rank *rank)
{
    catch_up(rank);
    record_call(rank, true);
}

void poll_begin(struct rank *rank, enum poll_kind kind)
{
    endless_polls_enter(rank);
    if (rank->world->config->polling == POLL_SLEEPING) {
        sleep_before_looking(rank, kind);
    } else {
        catch_up(rank);
        record_poll(rank, rank->idle_polls);
    }
}

static void nap(struct rank *rank)
{
    struct world *world = rank->world;
    double until = world->sim.now + rank->owed_polls;
    if (rank->news_due > world->sim.now && rank->news_due <= until) {
        until = rank->news_due;
        rank->idle_polls = 0;
    }
    rank->owed_polls = 0;
    world->polling_ranks++;
    double start = world->sim.now;
    rank_listen(rank, until);
    record_polls(rank, world->sim.now - start, true);
    world->polling_ranks--;
}

size_t rank_program_stack_bytes(const struct rank *rank)
{
    const char *top = rank->actor.stack.bottom + rank->world->sim.stacks.stack_bytes;
    const char *caller = rank->spin.caller;
    return caller >= rank->actor.stack.bottom && caller < top ? (size_t)(top - caller) : 0;
}

static void watch_for_cycle(struct rank *rank)
{
    struct spin *spin = &rank->spin;
    int watched = rank->idle_polls - POLLS_BEFORE_WATCHING;
    uint64_t digest = (uint64_t)watched; /* having blocked, it has done something */
    size_t stack_bytes = rank_program_stack_bytes(rank);
    if (process_resident == &rank->process && stack_bytes > 0)
        digest = process_digest(spin->caller,
                                (size_t)min_int64((int64_t)stack_bytes, MAX_WATCHED_STACK_BYTES));
    if (watched == 0)
        *spin = (struct spin){.digest = digest};
    else
        spin->recurrences += digest == spin->digest;
}

static bool is_spinning(const struct rank *rank)
{
    if (rank->idle_polls < POLLS_BEFORE_WATCHING + POLLS_WATCHED)
        return false;
    int64_t share = SHARED_PATIENCE / (int64_t)(rank->world->polling_ranks + 1);
    return rank->spin.recurrences >= 2 || rank->idle_polls >= max_int64(share, LEAST_PATIENCE);
}

static void owe_failed_poll(struct rank *rank, double cost, double news_due)
{
    const struct config *config = rank->world->config;
    double batch = POLLS_PER_NAP * cost;
    double now = rank->world->sim.now;
    if (news_due < INFINITY && (rank->news_due <= now || news_due < rank->news_due))
        rank->news_due = news_due;
    if ((unsigned)(rank->idle_polls - POLLS_BEFORE_WATCHING) < POLLS_WATCHED)
        watch_for_cycle(rank);
    if (!is_spinning(rank)) {
        rank->idle_polls++;
    } else if (config->grow_poll_costs && (world_is_busy(rank->world) || rank->news_due > now)) {
        int naps = rank->spin.naps;
        double doubled = (double)(UINT64_C(1) << naps / NAPS_PER_DOUBLING);
        rank->owed_polls +=
            batch * doubled * (1 + (double)(naps % NAPS_PER_DOUBLING) / NAPS_PER_DOUBLING);
        rank->spin.naps += naps < MAX_DOUBLINGS * NAPS_PER_DOUBLING;
    }
    if (rank->owed_polls >= batch)
        nap(rank);
}

inline void poll_owe(struct rank *rank, double cost, bool succeeded, double news_due)
{
    rank->owed_polls += cost;
    if (succeeded)
        rank->idle_polls = 0;
    else
        owe_failed_poll(rank, cost, news_due);
}

void poll_end(struct rank *rank, enum poll_kind kind, bool succeeded, double news_due)
{
    const struct config *config = rank->world->config;
    if (config->polling == POLL_SLEEPING) {
        int *failures = &rank->failed_polls[kind];
        *failures =
            succeeded ? 0 : *failures + (config->grow_poll_costs && *failures < INT32_MAX - 1);
    } else {
        poll_owe(rank, cost_of(config, kind), succeeded, news_due);
    }
    endless_polls_leave(rank, succeeded || news_due < INFINITY);
}
