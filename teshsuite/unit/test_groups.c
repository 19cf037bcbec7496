#include "smpi/core/group_sets.h"
#include "unit.h"

enum { WORLD = 200 };

static struct group *group_of(const int *members, int count, struct map *registry)
{
    struct group draft = {0};
    for (int i = 0; i < count; i++)
        group_add(&draft, members[i]);
    return group_finish(&draft, registry);
}

/* Strided runs of distinct ranks. Returns how many there are. */
static int random_members(uint64_t *seed, int *members)
{
    bool is_taken[WORLD] = {0};
    int count = 0;
    for (int runs = draw(seed, 30); runs > 0; runs--) {
        int stride = draw(seed, 7) - 3;
        for (int rank = draw(seed, WORLD), left = draw(seed, 12);
             left > 0 && rank >= 0 && rank < WORLD && !is_taken[rank]; rank += stride, left--) {
            is_taken[rank] = true;
            members[count++] = rank;
        }
    }
    return count;
}

TEST(groups_agree_with_plain_lists_and_equal_ones_are_one)
{
    struct map registry = {0};
    uint64_t seed = 8;
    for (int trial = 0; trial < 2000; trial++) {
        int members[WORLD];
        int count = random_members(&seed, members);
        struct group *group = group_of(members, count, &registry);
        int found = 0;
        for (int rank = 0; rank < WORLD; rank++)
            found += group_rank_of(group, rank) >= 0;
        assert_int_equal(found, count);
        for (int rank = 0; rank < count; rank++) {
            assert_int_equal(group_world_rank(group, rank), members[rank]);
            assert_int_equal(group_rank_of(group, members[rank]), rank);
        }

        int picked[WORLD];
        int picks = 0;
        int first = draw(&seed, count + 1);
        int stride = (1 + draw(&seed, 3)) * (draw(&seed, 2) ? 1 : -1);
        for (int rank = first; rank >= 0 && rank < count; rank += stride)
            picked[picks++] = members[rank];
        struct group draft = {0};
        group_add_from(&draft, group, first, stride, picks);
        struct group *by_range = group_finish(&draft, &registry);
        struct group *by_list = group_of(picked, picks, &registry);
        assert_ptr_equal(by_range, by_list);
        group_unref(by_range);
        group_unref(by_list);
        group_unref(group);
        assert_int_equal(registry.count, 0);
    }
    map_destroy(&registry);
}

/* Appends those of `source` that are, or are not, in `other`. */
static int plain_filter(int *list, int count, const struct group *source, const struct group *other,
                        bool in_other)
{
    bool is_in_other[WORLD] = {0};
    for (int rank = 0; rank < other->size; rank++)
        is_in_other[group_world_rank(other, rank)] = true;
    for (int rank = 0; rank < source->size; rank++)
        if (is_in_other[group_world_rank(source, rank)] == in_other)
            list[count++] = group_world_rank(source, rank);
    return count;
}

/* Few groups, so that some results are remembered, and others forgotten. */
TEST(set_operations_agree_with_plain_lists)
{
    static struct map registry;
    static struct group_memo memo;
    uint64_t seed = 9;
    struct group *groups[6] = {0};
    int members[WORLD];
    for (int trial = 0; trial < 10000; trial++) {
        for (size_t i = 0; trial % 100 == 0 && i < LENGTH(groups); i++) {
            if (groups[i])
                group_unref(groups[i]);
            groups[i] = group_of(members, random_members(&seed, members), &registry);
        }
        struct group *a = groups[draw(&seed, LENGTH(groups))];
        struct group *b = groups[draw(&seed, LENGTH(groups))];
        enum group_combination how = draw(&seed, 3);
        int count = how == GROUP_UNION
                        ? plain_filter(members, plain_filter(members, 0, a, a, true), b, a, false)
                        : plain_filter(members, 0, a, b, how == GROUP_INTERSECTION);
        struct group *expected = group_of(members, count, &registry);
        struct group *found = group_combine(&memo, how, a, b);
        assert_ptr_equal(found, expected);
        group_unref(found);
        group_unref(expected);
    }
    assert_in_range(registry.count, 1, LENGTH(groups) + (size_t)3 * REMEMBERED_COMBINATIONS);
}

TEST(repeats_are_found_in_any_list)
{
    uint64_t seed = 10;
    for (int trial = 0; trial < 5000; trial++) {
        struct group draft = {0};
        unsigned seen = 0;
        bool repeats = false;
        for (int left = draw(&seed, 6); left > 0; left--) {
            int member = draw(&seed, 8);
            repeats |= seen >> member & 1;
            seen |= 1U << member;
            group_add(&draft, member);
        }
        assert_int_equal(group_has_duplicates(&draft), repeats);
        group_discard(&draft);
    }
}

TEST(a_column_of_a_million_ranks_is_one_run)
{
    struct group world = {0};
    struct group column = {0};
    group_add_range(&world, 0, 1, 1 << 20);
    group_add_from(&column, &world, 5, 1024, 1024);
    assert_int_equal(column.runs.count, 1);
    assert_int_equal(group_rank_of(&column, 5 + 1000 * 1024), 1000);
    group_discard(&world);
    group_discard(&column);
}

TEST_GROUP("groups", CASE(groups_agree_with_plain_lists_and_equal_ones_are_one),
           CASE(set_operations_agree_with_plain_lists), CASE(repeats_are_found_in_any_list),
           CASE(a_column_of_a_million_ranks_is_one_run))
