#include "smpi/core/group.h"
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
           CASE(a_column_of_a_million_ranks_is_one_run))
