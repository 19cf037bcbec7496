/* Checks one collective on every rank count, placement and variant below.
 *
 *   collective_matrix OP FIRST_CASE
 *
 * Rank 0 prints each case's number before it, so that a run which is refused can go on from the
 * next, and "done" after the last. It needs 27 hosts: 9 of four ranks, then 18 of one. */
#include "../workloads/checked_collective.h"

#include <unistd.h>

enum { FULL_HOSTS = 9, FULL_HOST_RANKS = 4 };
enum placement { ONE_EACH, THREE_EACH, FOUR_EACH, UNEQUAL, ROUND_ROBIN, PLACEMENTS };

static const int rank_counts[] = {1, 2, 3, 6, 7, 8, 12, 16, 27};

static const struct {
    char *vector_bytes, *block_bytes, *variants;
    int only_ranks; /* the long ones are checked on one count, and on two placements */
} calls[] = {
    {"1000", "200", "lastroot", 0},
    {"1000", "200", "inplace", 0},
    {"1000", "200", "strided,uneven,inplace,lastroot", 0},
    {"0", "0", "zero,late", 0},
    {"0", "0", "few,uneven", 0},
    {"0", "0", "few,noncommutative,lastroot", 0},
    {"17000", "400", "uneven,strided,noncommutative,inplace", 0},
    {"17004", "1100", "uneven,lastroot", 0},
    {"140004", "70000", "strided,uneven,lastroot", 7},
    {"140004", "40000", "inplace", 8},
    {"3300004", "600000", "uneven,lastroot", 3},
};

static int world_rank_on(int host, int slot)
{
    return host < FULL_HOSTS ? host * FULL_HOST_RANKS + slot
                             : FULL_HOSTS * FULL_HOST_RANKS + host - FULL_HOSTS;
}

/* Rank 0 is always that of the world. */
static int world_rank_of(int rank, int size, enum placement placement)
{
    static const int unequal_shares[FULL_HOSTS] = {2, 4, 1, 3, 4, 2, 4, 3, 4};
    int hosts = (size + FULL_HOST_RANKS - 1) / FULL_HOST_RANKS;
    int host = 0;
    switch (placement) {
    case ONE_EACH:
        return world_rank_on(rank, 0);
    case THREE_EACH:
        return world_rank_on(rank / 3, rank % 3);
    case FOUR_EACH:
        return rank;
    case UNEQUAL:
        for (; rank >= unequal_shares[host]; host++)
            rank -= unequal_shares[host];
        return world_rank_on(host, rank);
    default:
        return world_rank_on(rank % hosts, rank / hosts);
    }
}

static MPI_Comm make_comm(int world_rank, int size, enum placement placement)
{
    int rank = 0;
    while (rank < size && world_rank_of(rank, size, placement) != world_rank)
        rank++;
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, rank < size ? 0 : MPI_UNDEFINED, rank, &comm);
    return comm;
}

static void check(MPI_Comm comm, char *operation, int index, int number)
{
    Run run = {0};
    int bytes = 0;
    char *words[] = {"", operation, calls[index].vector_bytes, calls[index].variants};
    if (!parse(&run, &bytes, LENGTH(words), words))
        MPI_Abort(MPI_COMM_WORLD, 1);
    words[2] = is_among(&run, WITH_ONE_BLOCK) ? words[2] : calls[index].block_bytes;
    parse(&run, &bytes, LENGTH(words), words);
    MPI_Comm_rank(comm, &run.rank);
    MPI_Comm_size(comm, &run.size);
    /* No rank gets past this before all have checked the case before, and the number is out. */
    if (run.rank == 0)
        printf("%d\n", number);
    MPI_Comm_dup(comm, &run.comm);
    allocate(&run, bytes);
    prepare(&run);
    if (run.has[LATE] && run.rank == run.size - 1)
        sleep(1);
    double start = MPI_Wtime();
    if (call(&run) != MPI_SUCCESS || !is_right(&run, MPI_Wtime() - start)) {
        fprintf(stderr, "wrong result on rank %d of %d: %d bytes, %s\n", run.rank, run.size, bytes,
                calls[index].variants);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    release(&run);
    MPI_Comm_free(&run.comm);
}

int main(int argc, char **argv)
{
    int world_rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    int first = (int)strtol(argv[2], NULL, 10);
    int layouts = LENGTH(rank_counts) * PLACEMENTS;
    for (int layout = first / LENGTH(calls); layout < layouts; layout++) {
        int size = rank_counts[layout / PLACEMENTS];
        enum placement placement = layout % PLACEMENTS;
        MPI_Comm comm = make_comm(world_rank, size, placement);
        for (int index = 0; comm != MPI_COMM_NULL && index < LENGTH(calls); index++) {
            int number = layout * LENGTH(calls) + index;
            int only = calls[index].only_ranks;
            if (number >= first && (!only || (only == size && placement >= UNEQUAL)))
                check(comm, argv[1], index, number);
        }
        if (comm != MPI_COMM_NULL)
            MPI_Comm_free(&comm);
    }
    if (world_rank == 0)
        puts("done");
    MPI_Finalize();
    return 0;
}
