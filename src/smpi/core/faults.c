#include "smpi/core/faults.h"

/* As "rank 3" or "ranks 0-3, 8". `is_down` has an entry for each rank. */
static char *list_ranks(const bool *is_down, int size)
{
    enum { MOST_RUNS = 16 };
    char *list = NULL;
    int runs = 0;
    int ranks = 0;
    int unlisted = 0;
    for (int first = 0, end = 1; first < size; first = end++) {
        if (!is_down[first])
            continue;
        while (end < size && is_down[end])
            end++;
        ranks += end - first;
        if (runs++ >= MOST_RUNS)
            unlisted += end - first;
        else
            text_append(&list, end - first > 1 ? "%s%d-%d" : "%s%d", list ? ", " : "", first,
                        end - 1);
    }
    if (unlisted > 0)
        text_append(&list, " and %d more", unlisted);
    return text_format("rank%s %s", plural(ranks), list);
}

static void fail_host(struct conditions *conditions, int host)
{
    struct world *world = CONTAINER_OF(conditions, struct world, conditions);
    bool *is_down = memory_zeroed((size_t)world->size, sizeof *is_down);
    struct rank *first = NULL;
    for (int i = world->size; i-- > 0;) {
        is_down[i] = world->ranks[i].host == host && world->ranks[i].stage != RANK_EXITED;
        first = is_down[i] ? &world->ranks[i] : first;
    }
    if (first)
        rank_fail(first, EXIT_RUN_FAILED, "went down: host %s failed at %.9g s, and took down %s",
                  rank_host_name(first).text, conditions_host(conditions, host)->off_since,
                  list_ranks(is_down, world->size));
    memory_free(is_down);
}

static void fail_transfers(struct conditions *conditions, const struct outage *outage)
{
    struct world *world = CONTAINER_OF(conditions, struct world, conditions);
    bool *is_down = memory_zeroed((size_t)world->size, sizeof *is_down);
    vector_each (lost, &outage->lost)
        is_down[lost->sender] = is_down[lost->receiver] = true;
    const struct parties *first = outage->lost.items;
    rank_fail(&world->ranks[first->sender], EXIT_RUN_FAILED,
              "lost a transfer from %s to %s: link %s failed at %.9g s, and took down %s",
              platform_host_name(world->platform, first->source).text,
              platform_host_name(world->platform, first->target).text,
              platform_link_name(world->platform, outage->link).text, outage->since,
              list_ranks(is_down, world->size));
}

void world_play_profiles(struct world *world)
{
    world->conditions.on_host_failure = fail_host;
    world->conditions.on_outage = fail_transfers;
    conditions_play(&world->conditions);
}
