/* Operations on two groups as sets. Each costs O(n log n) for the smaller group's n, and the runs
 * of the larger.
 *
 * All the ranks of a program tend to make the same ones, which would cost O(P^2) in all. So the
 * latest results on large groups are remembered. */
#pragma once

#include "smpi/core/group.h"

enum group_combination { GROUP_UNION, GROUP_INTERSECTION, GROUP_DIFFERENCE };

enum { REMEMBERED_COMBINATIONS = 16 };

/* All zeros is empty. It has a reference to each of its groups. */
struct group_memo {
    struct remembered_combination {
        enum group_combination how;
        struct group *a, *b, *result;
    } by_age[REMEMBERED_COMBINATIONS]; /* the last that was used comes first */
};

/* Returns a new reference. Members keep their order in `a`, and come before those of `b`. */
struct group *group_combine(struct group_memo *memo, enum group_combination how, struct group *a,
                            struct group *b);
