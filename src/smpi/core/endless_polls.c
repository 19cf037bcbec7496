#include "smpi/core/endless_polls.h"

#include "process/activity.h"
#include "smpi/core/poll.h"

#include <string.h>

enum {
    POLLS_BETWEEN_LOOKS = 1 << 17, /* and a few for each rank */
    POLLS_PER_RANK = 16,
    /* A rank's state must recur between the least and the most of its polls in a round. */
    LEAST_POLLS = 16,
    MOST_POLLS = 1 << 14,
    MOST_DIGESTED_BYTES = 1 << 28,
};

enum round { ROUND_NONE, ROUND_OF_STATES, ROUND_OF_MEMORY, ROUND_OVER };

struct poller {
    uint64_t state; /* at its first poll of the round */
    int polls;
    bool has_recurred;
};

/* In a mapping, which the digest of memory leaves out. */
struct poll_watch {
    enum round round;
    uint64_t activity;   /* the world's, at the last look */
    int64_t quiet_polls; /* since that last changed */
    int64_t patience;    /* how many of them it takes to start a round */
    int64_t round_polls;
    int running, recurred;     /* ranks, in this round */
    const struct rank *anchor; /* whose poll has started the round */
    uint64_t memory;
    size_t bytes;
    int size;
    struct poller pollers[];
};

void endless_polls_destroy(struct world *world)
{
    if (world->poll_watch)
        memory_unmap(world->poll_watch, world->poll_watch->bytes);
    world->poll_watch = NULL;
}

static void rest(struct world *world)
{
    world->poll_watch->round = ROUND_NONE;
    world->polls_before_look = POLLS_BETWEEN_LOOKS + POLLS_PER_RANK * (int64_t)world->size;
    world->poll_watch->quiet_polls += world->polls_before_look;
}

/* Looking must stay a small part of the time of a program that does work. */
static void give_up(struct world *world)
{
    world->poll_watch->patience =
        max_int64(world->poll_watch->patience, 2 * world->poll_watch->quiet_polls);
    rest(world);
}

/* The ranks that can run again without help, or -1 if anything else is under way. */
static int count_running(const struct world *world)
{
    int running = 0;
    size_t timers = 0;
    for (const struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        bool has_timer = rank->actor.timer.state != EVENT_IDLE;
        timers += has_timer;
        running += rank->stage != RANK_EXITED && (has_timer || !rank->actor.is_blocked);
    }
    return world->sim.events.pending == timers && !world->sim.deferred ? running : -1;
}

static uint64_t digest_memory(const struct world *world)
{
    const struct heap *events = &world->sim.events.batches;
    size_t cost = 0;
    uint64_t digest = activity_digest_memory(
        events->entries.items, events->entries.room * sizeof(struct heap_entry), &cost);
    world->poll_watch->patience = max_int64(world->poll_watch->patience, (int64_t)cost / 4);
    return digest;
}

static bool start_round(struct rank *rank, enum round round)
{
    struct poll_watch *watch = rank->world->poll_watch;
    memset(watch->pollers, 0, (size_t)watch->size * sizeof *watch->pollers);
    watch->round = round;
    watch->anchor = rank;
    watch->round_polls = watch->recurred = 0;
    watch->running = count_running(rank->world);
    if (watch->running < 0 || !activity_sees_system_calls() || activity_has_timer())
        return false;
    if (round == ROUND_OF_MEMORY)
        watch->memory = digest_memory(rank->world);
    return true;
}

/* False if its state does not recur. */
static bool watch_poller(struct rank *rank, bool *is_as_at_first)
{
    struct poll_watch *watch = rank->world->poll_watch;
    struct poller *poller = &watch->pollers[rank->process.index];
    if (poller->has_recurred && rank != watch->anchor)
        return true;
    size_t stack_bytes = rank_program_stack_bytes(rank);
    if (stack_bytes == 0 || !process_may_switch())
        return false;
    uint64_t state = process_digest(rank->spin.caller, stack_bytes);
    if (poller->polls++ == 0)
        poller->state = state;
    *is_as_at_first = state == poller->state;
    if (*is_as_at_first && poller->polls > LEAST_POLLS && !poller->has_recurred) {
        poller->has_recurred = true;
        watch->recurred++;
    }
    return poller->has_recurred || poller->polls <= LEAST_POLLS ||
           (poller->polls < MOST_POLLS &&
            (size_t)poller->polls * stack_bytes < MOST_DIGESTED_BYTES);
}

/* False if the round has failed. */
static bool go_on_with_round(struct rank *rank)
{
    struct poll_watch *watch = rank->world->poll_watch;
    bool is_as_at_first = false;
    /* A rank that only sleeps would hold up the round. */
    int64_t most_polls = max_int64(watch->quiet_polls, (int64_t)MOST_POLLS * watch->running);
    if (++watch->round_polls > most_polls || !watch_poller(rank, &is_as_at_first))
        return false;
    if (watch->recurred < watch->running || rank != watch->anchor || !is_as_at_first)
        return true;
    if (count_running(rank->world) != watch->recurred)
        return false;
    if (watch->round == ROUND_OF_STATES)
        return start_round(rank, ROUND_OF_MEMORY) && watch_poller(rank, &is_as_at_first);
    watch->round = ROUND_OVER;
    return digest_memory(rank->world) == watch->memory;
}

void endless_polls_pause(struct world *world)
{
    struct poll_watch *watch = world->poll_watch;
    if (activity_end_watch() == SYSTEM_CALLS_OTHER && watch && watch->round == ROUND_OF_MEMORY)
        give_up(world);
}

static struct poll_watch *watch_of(struct world *world)
{
    if (!world->poll_watch || world->poll_watch->size != world->size) {
        endless_polls_destroy(world);
        size_t bytes = sizeof(struct poll_watch) + (size_t)world->size * sizeof(struct poller);
        world->poll_watch = memory_map(bytes, PAGES_SPARSE);
        *world->poll_watch = (struct poll_watch){.bytes = bytes, .size = world->size};
    }
    return world->poll_watch;
}

void endless_polls_look(struct rank *rank)
{
    struct world *world = rank->world;
    endless_polls_pause(world);
    process_make_resident(&rank->process);
    struct poll_watch *watch = watch_of(world);
    int64_t limit = world->config->max_failed_polls;
    if (watch->round != ROUND_OVER && watch->activity != world->activity) {
        watch->activity = world->activity;
        watch->quiet_polls = 0;
        rest(world);
    } else if (limit > 0 && watch->quiet_polls > limit && count_running(world) >= 0) {
        watch->round = ROUND_OVER;
    } else if (watch->round == ROUND_NONE && watch->quiet_polls <= watch->patience) {
        rest(world);
    } else if (watch->round != ROUND_OVER &&
               ((watch->round == ROUND_NONE && !start_round(rank, ROUND_OF_STATES)) ||
                !go_on_with_round(rank))) {
        give_up(world);
    }
    if (watch->round == ROUND_OF_MEMORY)
        activity_watch_system_calls();
    if (watch->round != ROUND_OVER)
        return;
    rank->polls_in_vain = true;
    rank_listen(rank, INFINITY);
    /* Under the limit alone, a rank that was computing may still bring news. */
    rank->polls_in_vain = false;
    watch->quiet_polls = 0;
    rest(world);
}
