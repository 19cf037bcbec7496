#include "smpi/core/group.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SCANNED_RUNS = 8 };

/* Runs are as long as they can be, from the left, so equal groups have equal runs. */
void group_add(struct group *draft, int world_rank)
{
    struct group_run *last = draft->runs.count ? &vector_last(&draft->runs) : NULL;
    if (last && last->count == 1)
        last->stride = world_rank - last->first;
    if (last && last->first + last->count * last->stride == world_rank)
        last->count++;
    else
        vector_push(&draft->runs, (struct group_run){world_rank, 1, 1, draft->size});
    draft->size++;
}

void group_add_range(struct group *draft, int first, int stride, int count)
{
    /* After three members, the last run has this stride whatever came before. */
    int added = 0;
    for (; added < count && added < 3; added++)
        group_add(draft, first + added * stride);
    if (added < count) {
        vector_last(&draft->runs).count += count - added;
        draft->size += count - added;
    }
}

void group_discard(struct group *draft)
{
    vector_free(&draft->runs);
    memory_free(draft->by_world_rank);
}

struct group *group_finish(struct group *draft, struct map *registry)
{
    size_t bytes = draft->runs.count * sizeof *draft->runs.items;
    draft->key = map_key_of_bytes(draft->runs.items, bytes);
    draft->next_alike = map_get(registry, draft->key);
    for (struct group *known = draft->next_alike; known; known = known->next_alike) {
        if (known->runs.count == draft->runs.count &&
            (bytes == 0 || memcmp(known->runs.items, draft->runs.items, bytes) == 0)) {
            group_discard(draft);
            return group_ref(known);
        }
    }
    draft->registry = registry;
    struct group *group = memory_duplicate(draft, sizeof *draft);
    map_set(registry, group->key, group);
    return group_ref(group);
}

void group_unref(struct group *group)
{
    if (--group->references > 0)
        return;
    struct group *first = map_get(group->registry, group->key);
    struct group **link = &first;
    while (*link != group)
        link = &(*link)->next_alike;
    *link = group->next_alike;
    map_set(group->registry, group->key, first);
    group_discard(group);
    memory_free(group);
}

static const struct group_run *run_of(const struct group *group, int rank)
{
    return LAST_NOT_ABOVE(group->runs.items, group->runs.count, first_rank, rank);
}

int group_world_rank(const struct group *group, int rank)
{
    const struct group_run *run = run_of(group, rank);
    return run->first + (rank - run->first_rank) * run->stride;
}

static int by_world_rank(const void *a, const void *b)
{
    return compare_int64(((const struct group_member *)a)->world_rank,
                         ((const struct group_member *)b)->world_rank);
}

const struct group_member *group_sorted_members(struct group *group)
{
    size_t size = (size_t)group->size;
    if (!group->by_world_rank) {
        group->by_world_rank = memory_zeroed(size, sizeof *group->by_world_rank);
        for (int rank = 0; rank < group->size; rank++)
            group->by_world_rank[rank] = (struct group_member){group_world_rank(group, rank), rank};
        qsort(group->by_world_rank, size, sizeof *group->by_world_rank, by_world_rank);
    }
    return group->by_world_rank;
}

/* Whether each run lies above all those before it, and repeats no member. */
static bool runs_ascend(const struct group *group)
{
    int highest = -1;
    vector_each (run, &group->runs) {
        int last = run->first + (run->count - 1) * run->stride;
        if (run->stride == 0 || min_int64(run->first, last) <= highest)
            return false;
        highest = (int)max_int64(run->first, last);
    }
    return true;
}

bool group_has_duplicates(struct group *draft)
{
    if (runs_ascend(draft))
        return false;
    const struct group_member *members = group_sorted_members(draft);
    for (int i = 1; i < draft->size; i++)
        if (members[i].world_rank == members[i - 1].world_rank)
            return true;
    return false;
}

static int search_members(struct group *group, int world_rank)
{
    const struct group_member *members = group_sorted_members(group);
    const struct group_member *member =
        LAST_NOT_ABOVE(members, (size_t)group->size, world_rank, world_rank);
    return member->world_rank == world_rank ? member->rank : -1;
}

int group_rank_of(struct group *group, int world_rank)
{
    if (group->runs.count > MAX_SCANNED_RUNS)
        return search_members(group, world_rank);
    vector_each (run, &group->runs) {
        int steps = (world_rank - run->first) / run->stride;
        if (steps >= 0 && steps < run->count && run->first + steps * run->stride == world_rank)
            return run->first_rank + steps;
    }
    return -1;
}

void group_add_from(struct group *draft, const struct group *source, int first, int stride,
                    int count)
{
    while (count > 0) {
        const struct group_run *run = run_of(source, first);
        int into_run = first - run->first_rank;
        int room = stride > 0 ? (run->count - 1 - into_run) / stride : into_run / -stride;
        int taken = (int)min_int64(count, room + 1);
        group_add_range(draft, run->first + into_run * run->stride,
                        taken > 1 ? stride * run->stride : 1, taken);
        count -= taken;
        if (count > 0)
            first += taken * stride;
    }
}

static bool has_member(const struct group *group, struct group *other, bool in_other)
{
    for (int rank = 0; rank < group->size; rank++)
        if ((group_rank_of(other, group_world_rank(group, rank)) >= 0) == in_other)
            return true;
    return false;
}

bool group_is_within(const struct group *group, struct group *other)
{
    return group == other || !has_member(group, other, false);
}

bool group_overlaps(const struct group *group, struct group *other)
{
    return has_member(group, other, true);
}
