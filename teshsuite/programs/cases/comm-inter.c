// ranks: 7
// Intercommunicators between the ranks 0 1 2 and 3 4 5 6: messages, and what is made from them.
#include "check.h"
#include <string.h>

static MPI_Group world;
static int rank, low;

// Members are given as digits.
static void expect_group(MPI_Group group, const char *members)
{
    int size = -1;
    int translated[7];
    MPI_Group_size(group, &size);
    CHECK(size == (int)strlen(members));
    MPI_Group_translate_ranks(group, size, (int[]){0, 1, 2, 3, 4, 5, 6}, world, translated);
    for (int i = 0; i < size; i++)
        CHECK(translated[i] == members[i] - '0');
    MPI_Group_free(&group);
}

// Every rank also exchanges with every remote one. Frees the communicator.
static void expect_sides(MPI_Comm comm, const char *lower, const char *upper)
{
    const char *mine = low ? lower : upper;
    const char *theirs = low ? upper : lower;
    CHECK((comm != MPI_COMM_NULL) == (strchr(mine, '0' + rank) && *theirs));
    if (comm == MPI_COMM_NULL)
        return;
    MPI_Group group;
    MPI_Comm_group(comm, &group);
    expect_group(group, mine);
    MPI_Comm_remote_group(comm, &group);
    expect_group(group, theirs);
    int size = 0;
    MPI_Comm_remote_size(comm, &size);
    MPI_Request sends[4];
    for (int peer = 0; peer < size; peer++)
        MPI_Issend(&rank, 1, MPI_INT, peer, 0, comm, &sends[peer]);
    for (int i = 0; i < size; i++) {
        int sender = -1;
        MPI_Status status;
        MPI_Probe(MPI_ANY_SOURCE, 0, comm, &status);
        MPI_Recv(&sender, 1, MPI_INT, status.MPI_SOURCE, 0, comm, MPI_STATUS_IGNORE);
        CHECK(sender == theirs[status.MPI_SOURCE] - '0');
    }
    MPI_Waitall(size, sends, MPI_STATUSES_IGNORE);
    MPI_Comm_free(&comm);
}

static void expect_intra(MPI_Comm comm, const char *members)
{
    int is_inter = 1;
    MPI_Group group;
    MPI_Comm_test_inter(comm, &is_inter);
    CHECK(!is_inter);
    MPI_Comm_group(comm, &group);
    expect_group(group, members);
    MPI_Barrier(comm);
    MPI_Comm_free(&comm);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    rank = world_rank();
    low = rank < 3;
    MPI_Comm half, inter, made;
    MPI_Comm_split(MPI_COMM_WORLD, low, 0, &half);
    MPI_Intercomm_create(half, 1, MPI_COMM_WORLD, low ? 4 : 1, 9, &inter);

    int result = -1;
    MPI_Comm_dup(inter, &made);
    MPI_Comm_compare(inter, made, &result);
    CHECK(result == MPI_CONGRUENT);
    MPI_Comm_compare(inter, half, &result);
    CHECK(result == MPI_UNEQUAL);
    expect_sides(made, "012", "3456");

    MPI_Comm_split(inter, 0, low ? 0 : -rank, &made);
    MPI_Comm_compare(inter, made, &result);
    CHECK(result == MPI_SIMILAR);
    expect_sides(made, "012", "6543");
    MPI_Comm_split(inter, rank == 6 ? 2 : rank % 2, -rank, &made);
    expect_sides(made, rank % 2 ? "1" : "20", rank % 2 ? "53" : "4");

    MPI_Group group;
    MPI_Group_incl(world, 2, low ? (int[]){2, 0} : (int[]){4, 5}, &group);
    MPI_Comm_create(inter, group, &made);
    expect_sides(made, "20", "45");
    MPI_Comm_create(inter, low ? group : MPI_GROUP_EMPTY, &made);
    expect_sides(made, "20", "");

    if (rank % 2 == 0 ? rank < 6 : rank == 5) {
        MPI_Comm_create_group(MPI_COMM_WORLD, group, 3, &made);
        expect_intra(made, low ? "20" : "45");
    }
    MPI_Intercomm_merge(inter, low, &made);
    expect_intra(made, "3456012");
    MPI_Intercomm_merge(inter, !low, &made);
    expect_intra(made, "0123456");
    expect_sides(inter, "012", "3456");
    return finish();
}
