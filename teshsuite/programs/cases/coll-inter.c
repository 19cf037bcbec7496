// ranks: 8
// Every collective between a side of 2 ranks and one of 6, with short and long blocks.
#include "check.h"
#include "forms.h"
#include <string.h>

enum { LONG = 600, ROOM = 6 * 2 * LONG };

static MPI_Comm comm;
static int side, rank, size, peers, count;
static int *out, *in;

static int value(int of_side, int of_rank, int index)
{
    return 1000000 * of_side + 10000 * of_rank + index;
}

static void reset(void)
{
    for (int i = 0; i < ROOM; i++)
        out[i] = value(side, rank, i);
    memset(in, -1, ROOM * sizeof *in);
}

static void expect_block(int at, int peer, int first)
{
    for (int i = 0; i < count; i++)
        CHECK(in[at + i] == value(!side, peer, first + i));
}

static void expect_sums(int first, int length)
{
    for (int i = 0; i < length; i++)
        CHECK(in[i] == peers * value(!side, 0, first + i) + 10000 * peers * (peers - 1) / 2);
    CHECK(in[length] == -1);
}

// The blocks of the uneven calls lie in reverse, with gaps.
static count_type counts[6];
static displacement_type starts[6], byte_starts[6];

static int start_of(int block)
{
    return (5 - block) * 2 * count;
}

static void check_rooted(int root_side)
{
    int root = side != root_side ? 1 : rank == 1 ? MPI_ROOT : MPI_PROC_NULL;
    reset();
    IN_FORM(Bcast, bcast, root == MPI_ROOT ? out : in, count, MPI_INT, root, comm);
    if (root >= 0)
        expect_block(0, 1, 0);
    reset();
    IN_FORM(Reduce, reduce, out, in, count, MPI_INT, MPI_SUM, root, comm);
    expect_sums(0, root == MPI_ROOT ? count : 0);
    IN_FORM(Gather, gather, out, count, MPI_INT, in, count, MPI_INT, root, comm);
    for (int peer = 0; root == MPI_ROOT && peer < peers; peer++)
        expect_block(peer * count, peer, 0);
    reset();
    IN_FORM(Gatherv, gatherv, out, count, MPI_INT, in, counts, starts, MPI_INT, root, comm);
    for (int peer = 0; root == MPI_ROOT && peer < peers; peer++)
        expect_block(start_of(peer), peer, 0);
    IN_FORM(Scatter, scatter, out, count, MPI_INT, in, count, MPI_INT, root, comm);
    if (root >= 0)
        expect_block(0, 1, rank * count);
    IN_FORM(Scatterv, scatterv, out, counts, starts, MPI_INT, in, count, MPI_INT, root, comm);
    if (root >= 0)
        expect_block(0, 1, start_of(rank));
}

static void check_all_to_all(void)
{
    const MPI_Datatype types[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT, MPI_INT, MPI_INT};
    reset();
    IN_FORM(Allgather, allgather, out, count, MPI_INT, in, count, MPI_INT, comm);
    for (int peer = 0; peer < peers; peer++)
        expect_block(peer * count, peer, 0);
    reset();
    IN_FORM(Allgatherv, allgatherv, out, count, MPI_INT, in, counts, starts, MPI_INT, comm);
    for (int peer = 0; peer < peers; peer++)
        expect_block(start_of(peer), peer, 0);
    IN_FORM(Alltoall, alltoall, out, count, MPI_INT, in, count, MPI_INT, comm);
    for (int peer = 0; peer < peers; peer++)
        expect_block(peer * count, peer, rank * count);
    IN_FORM(Alltoallv, alltoallv, out, counts, starts, MPI_INT, in, counts, starts, MPI_INT, comm);
    for (int peer = 0; peer < peers; peer++)
        expect_block(start_of(peer), peer, start_of(rank));
    reset();
    IN_FORM(Alltoallw, alltoallw, out, counts, byte_starts, types, in, counts, byte_starts, types,
            comm);
    for (int peer = 0; peer < peers; peer++)
        expect_block(start_of(peer), peer, start_of(rank));
}

static void check_reductions(void)
{
    reset();
    IN_FORM(Allreduce, allreduce, out, in, count, MPI_INT, MPI_SUM, comm);
    expect_sums(0, count);
    reset();
    int share = 6 * count / size;
    IN_FORM(Reduce_scatter_block, reduce_scatter_block, out, in, share, MPI_INT, MPI_SUM, comm);
    expect_sums(rank * share, share);
    reset();
    const count_type shares[2][6] = {{20, 1}, {1, 2, 3, 4, 5, 6}};
    IN_FORM(Reduce_scatter, reduce_scatter, out, in, shares[side], MPI_INT, MPI_SUM, comm);
    expect_sums(side ? rank * (rank + 1) / 2 : 20 * rank, (int)shares[side][rank]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm half;
    side = world_rank() % 4 != 1;
    MPI_Comm_split(MPI_COMM_WORLD, side, 0, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, side, 0, &comm);
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Comm_remote_size(comm, &peers);
    out = malloc(ROOM * sizeof *out);
    in = malloc(ROOM * sizeof *in);
    for (form = BLOCKING; form < FORMS; form++) {
        for (count = 2; count <= LONG; count += LONG - 2) {
            for (int i = 0; i < 6; i++) {
                counts[i] = count;
                starts[i] = start_of(i);
                byte_starts[i] = starts[i] * (int)sizeof(int);
            }
            check_rooted(0);
            check_rooted(1);
            check_all_to_all();
            check_reductions();
        }
        IN_FORM(Barrier, barrier, comm);
    }
    MPI_Comm_free(&comm);
    return finish();
}
