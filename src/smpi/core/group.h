/* Groups: immutable ordered sets of world ranks. Equal groups are one object, whoever made them.
 *
 * A group is a list of strided runs, so the world, a row or a column takes constant space. An
 * irregular group costs O(size) once, never once per rank. */
#pragma once

#include "base/map.h"
#include "base/vector.h"

struct group_run {
    int first, stride, count;
    int first_rank; /* in the group */
};

struct group_member {
    int world_rank, rank;
};

struct group {
    VECTOR(struct group_run) runs;
    int size, references;
    struct map *registry;
    uint64_t key;
    struct group *next_alike;           /* in the registry, under the same key */
    struct group_member *by_world_rank; /* made when a group of many runs is first searched */
    struct comm *assembling;            /* that only some of the members have asked for so far */
};

/* A group is made by adding distinct members to an all-zero draft, then group_finish(). */
void group_add(struct group *draft, int world_rank);
/* O(1). */
void group_add_range(struct group *draft, int first, int stride, int count);
/* Consumes the draft, and returns a new reference. The registry must outlive it. */
struct group *group_finish(struct group *draft, struct map *registry);

void group_discard(struct group *draft);
/* For a draft of the program's, before it is trusted. O(runs) if they ascend, else O(size log
 * size). */
bool group_has_duplicates(struct group *draft);

static inline struct group *group_ref(struct group *group)
{
    group->references++;
    return group;
}

void group_unref(struct group *group);

/* Requires 0 <= rank < size. O(log runs). */
int group_world_rank(const struct group *group, int rank);
/* -1 for a non-member. O(log size). */
int group_rank_of(struct group *group, int world_rank);

/* All the members by world rank. The array is the group's. */
const struct group_member *group_sorted_members(struct group *group);

/* Adds `count` members of `source`, from its rank `first` on and every `stride`. O(runs
 * crossed). */
void group_add_from(struct group *draft, const struct group *source, int first, int stride,
                    int count);
/* Whether every member of `group` is in `other`. */
bool group_is_within(const struct group *group, struct group *other);
bool group_overlaps(const struct group *group, struct group *other);
