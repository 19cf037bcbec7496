// ranks: 6
// The group constructors, and the communicators that are made from groups.
#include "check.h"
#include <string.h>

static MPI_Group world;

// Takes the group's reference. Members are given as digits.
static void expect_members(MPI_Group *group, const char *members)
{
    int size = -1;
    int rank = -1;
    int translated[6];
    MPI_Group_size(*group, &size);
    MPI_Group_rank(*group, &rank);
    CHECK(size == (int)strlen(members));
    CHECK(rank == MPI_UNDEFINED ? !strchr(members, '0' + world_rank())
                                : members[rank] == '0' + world_rank());
    MPI_Group_translate_ranks(*group, size, (int[]){0, 1, 2, 3, 4, 5}, world, translated);
    for (int i = 0; i < size; i++)
        CHECK(translated[i] == members[i] - '0');
    MPI_Group_free(group);
    CHECK(*group == MPI_GROUP_NULL);
}

static void check_constructors(MPI_Group some, MPI_Group odd)
{
    MPI_Group made;
    MPI_Group_union(some, odd, &made);
    expect_members(&made, "41035");
    MPI_Group_intersection(some, odd, &made);
    expect_members(&made, "13");
    MPI_Group_difference(some, odd, &made);
    expect_members(&made, "40");
    MPI_Group_excl(some, 2, (int[]){3, 0}, &made);
    expect_members(&made, "10");
    MPI_Group_range_incl(world, 2, (int[][3]){{4, 0, -2}, {1, 2, 3}}, &made);
    expect_members(&made, "4201");
    MPI_Group_range_excl(world, 1, (int[][3]){{5, 1, -4}}, &made);
    expect_members(&made, "0234");
    MPI_Group_difference(odd, world, &made);
    CHECK(made == MPI_GROUP_EMPTY);

    int outcome = -1;
    MPI_Group_union(odd, world, &made);
    MPI_Group_compare(made, world, &outcome);
    CHECK(outcome == MPI_SIMILAR);
    MPI_Group_compare(some, odd, &outcome);
    CHECK(outcome == MPI_UNEQUAL);
    expect_members(&made, "135024");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    MPI_Group some;
    MPI_Group odd;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_incl(world, 4, (int[]){4, 1, 0, 3}, &some);
    MPI_Group_range_incl(world, 1, (int[][3]){{1, 5, 2}}, &odd);
    check_constructors(some, odd);

    MPI_Comm part;
    MPI_Comm_create(MPI_COMM_WORLD, some, &part);
    CHECK((part == MPI_COMM_NULL) == (rank == 2 || rank == 5));
    if (part != MPI_COMM_NULL) {
        int ranks[4];
        char name[MPI_MAX_OBJECT_NAME];
        int length = -1;
        MPI_Allgather(&rank, 1, MPI_INT, ranks, 1, MPI_INT, part);
        CHECK(memcmp(ranks, (int[]){4, 1, 0, 3}, sizeof ranks) == 0);
        MPI_Comm_set_name(part, "some");
        MPI_Comm_get_name(part, name, &length);
        CHECK(length == 4 && strcmp(name, "some") == 0);
        MPI_Comm_free(&part);
    }
    return finish();
}
