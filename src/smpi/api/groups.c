#include "smpi/api/groups.h"

/* The empty group has one handle, and lives as long as the job. */
MPI_Group group_handle(struct call *call, struct group *group)
{
    if (group->size > 0)
        return call_new_handle(call, HANDLE_GROUP, group);
    group_unref(group);
    return MPI_GROUP_EMPTY;
}

void call_free_group(struct group *group)
{
    if (group->size > 0)
        group_unref(group);
}

int rank_in_group(struct group *group, int world_rank)
{
    int rank = group_rank_of(group, world_rank);
    return rank < 0 ? MPI_UNDEFINED : rank;
}

struct group *call_combine_groups(struct call *call, enum group_combination how, struct group *a,
                                  struct group *b)
{
    return group_combine(&job_of(call->rank)->group_memo, how, a, b);
}

int compare_groups(struct call *call, struct group *a, struct group *b)
{
    if (a == b || a->size != b->size)
        return a == b ? MPI_IDENT : MPI_UNEQUAL;
    struct group *common = call_combine_groups(call, GROUP_INTERSECTION, a, b);
    int outcome = common == a ? MPI_SIMILAR : MPI_UNEQUAL;
    group_unref(common);
    return outcome;
}

static bool check_member(struct call *call, const struct group *group, int64_t rank)
{
    return check_range(call, "a rank", rank, 0, group->size - 1, MPI_ERR_RANK);
}

int call_translate_ranks(struct call *call, const struct group *from, int count,
                         const int64_t *ranks, struct group *to, int *translated)
{
    for (int i = 0; i < count && check_pointer(call, "ranks2", translated); i++) {
        if (ranks[i] == MPI_PROC_NULL)
            translated[i] = MPI_PROC_NULL;
        else if (check_member(call, from, ranks[i]))
            translated[i] = rank_in_group(to, group_world_rank(from, (int)ranks[i]));
    }
    return call->error;
}

/* `positions` is a draft whose members are ranks of the group, not of the world. Consumes it. */
static int pick(struct call *call, struct group *group, struct group *positions, bool keeps,
                struct group **result)
{
    if (call->error == MPI_SUCCESS && group_has_duplicates(positions))
        call_fail(call, MPI_ERR_RANK, "a rank is listed twice");
    if (call->error == MPI_SUCCESS) {
        struct group draft = {0};
        vector_each (run, &positions->runs)
            group_add_from(&draft, group, run->first, run->stride, run->count);
        struct group *listed = group_finish(&draft, group->registry);
        *result =
            keeps ? group_ref(listed) : call_combine_groups(call, GROUP_DIFFERENCE, group, listed);
        group_unref(listed);
    }
    group_discard(positions);
    return call->error;
}

int call_pick_ranks(struct call *call, struct group *group, int count, const int64_t *ranks,
                    bool keeps, struct group **result)
{
    struct group positions = {0};
    for (int i = 0; i < count && check_member(call, group, ranks[i]); i++)
        group_add(&positions, (int)ranks[i]);
    return pick(call, group, &positions, keeps, result);
}

static bool add_range(struct call *call, const struct group *group, const int range[3],
                      struct group *positions)
{
    int64_t span = (int64_t)range[1] - range[0];
    int stride = range[2];
    if (stride == 0 || (span != 0 && (span < 0) != (stride < 0))) {
        call_fail(call, MPI_ERR_ARG, "a stride of %d does not lead from %d to %d", stride, range[0],
                  range[1]);
        return false;
    }
    int64_t steps = span / stride;
    if (!check_member(call, group, range[0]) ||
        !check_member(call, group, range[0] + steps * stride))
        return false;
    group_add_range(positions, range[0], stride, (int)steps + 1);
    return positions->size <= group->size; /* or else one is listed twice */
}

int call_pick_ranges(struct call *call, struct group *group, int count, int ranges[][3], bool keeps,
                     struct group **result)
{
    struct group positions = {0};
    for (int i = 0; i < count; i++)
        if (!check_pointer(call, "ranges", ranges) ||
            !add_range(call, group, ranges[i], &positions))
            break;
    return pick(call, group, &positions, keeps, result);
}
