/* The functions on groups. Each group that is returned is a new reference. */
#pragma once

#include "smpi/api/checks.h"

MPI_Group group_handle(struct call *call, struct group *group);
void call_free_group(struct group *group);

/* MPI_UNDEFINED for a non-member. */
int rank_in_group(struct group *group, int world_rank);
int compare_groups(struct call *call, struct group *a, struct group *b);
int call_translate_ranks(struct call *call, const struct group *from, int count,
                         const int64_t *ranks, struct group *to, int *translated);

struct group *call_combine_groups(struct call *call, enum group_combination how, struct group *a,
                                  struct group *b);
/* The listed ranks if `keeps`, or else the others. */
int call_pick_ranks(struct call *call, struct group *group, int count, const int64_t *ranks,
                    bool keeps, struct group **result);
int call_pick_ranges(struct call *call, struct group *group, int count, int ranges[][3], bool keeps,
                     struct group **result);
