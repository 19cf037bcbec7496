#include "smpi/core/group_sets.h"

#include <string.h>

/* With a group this small, an operation is not worth a place in the memo. */
enum { FEW_MEMBERS = 32 };

/* Adds the members of `source` that are, or are not, in `other`, which is the smaller. */
static void filter_by_few(struct group *draft, struct group *source, const struct group *other,
                          bool in_other)
{
    struct group positions = {0}; /* its members are ranks of `source` */
    for (int rank = 0; rank < other->size; rank++) {
        int position = group_rank_of(source, group_world_rank(other, rank));
        if (position >= 0)
            group_add(&positions, position);
    }
    const struct group_member *sorted = group_sorted_members(&positions);
    int next = 0;
    for (int i = 0; i < positions.size; i++) {
        int position = sorted[i].world_rank;
        group_add_from(draft, source, in_other ? position : next, 1,
                       in_other ? 1 : position - next);
        next = position + 1;
    }
    if (!in_other)
        group_add_from(draft, source, next, 1, source->size - next);
    group_discard(&positions);
}

static void filter(struct group *draft, struct group *source, struct group *other, bool in_other)
{
    if (other->size < source->size) {
        filter_by_few(draft, source, other, in_other);
        return;
    }
    for (int rank = 0; rank < source->size; rank++) {
        int world_rank = group_world_rank(source, rank);
        if ((group_rank_of(other, world_rank) >= 0) == in_other)
            group_add(draft, world_rank);
    }
}

static struct group *work_out(enum group_combination how, struct group *a, struct group *b)
{
    struct group draft = {0};
    if (how == GROUP_UNION) {
        group_add_from(&draft, a, 0, 1, a->size);
        filter(&draft, b, a, false);
    } else {
        filter(&draft, a, b, how == GROUP_INTERSECTION);
    }
    return group_finish(&draft, a->registry);
}

static bool is_about(const struct remembered_combination *entry, enum group_combination how,
                     const struct group *a, const struct group *b)
{
    return entry->a == a && entry->b == b && entry->how == how;
}

struct group *group_combine(struct group_memo *memo, enum group_combination how, struct group *a,
                            struct group *b)
{
    if (a->size <= FEW_MEMBERS || b->size <= FEW_MEMBERS)
        return work_out(how, a, b);
    size_t age = 0;
    while (age < REMEMBERED_COMBINATIONS - 1 && !is_about(&memo->by_age[age], how, a, b))
        age++;
    struct remembered_combination entry = memo->by_age[age];
    if (!is_about(&entry, how, a, b)) {
        struct remembered_combination oldest = entry;
        entry =
            (struct remembered_combination){how, group_ref(a), group_ref(b), work_out(how, a, b)};
        if (oldest.result) {
            group_unref(oldest.a);
            group_unref(oldest.b);
            group_unref(oldest.result);
        }
    }
    memmove(&memo->by_age[1], &memo->by_age[0], age * sizeof entry);
    memo->by_age[0] = entry;
    return group_ref(entry.result);
}
