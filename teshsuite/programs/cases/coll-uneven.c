// ranks: 5
// The collectives with a count for each rank, whose arrays lie among the globals. Blocks are in
// reverse order, and rank r has r elements.
#include "check.h"

enum { RANKS = 5, ROOM = RANKS * RANKS, ROOT = 3 };
static int counts[RANKS], starts[RANKS], all[ROOM], own[ROOM];

static void check_gatherv_and_scatterv(int rank)
{
    for (int i = 0; i < ROOM; i++) {
        own[i] = 10 * rank + i;
        all[i] = -1;
    }
    MPI_Gatherv(own, rank, MPI_INT, all, counts, starts, MPI_INT, ROOT, MPI_COMM_WORLD);
    for (int i = 0; rank == ROOT && i < ROOM; i++) {
        int sender = RANKS - 1 - i / RANKS;
        CHECK(all[i] == (i % RANKS < sender ? 10 * sender + i % RANKS : -1));
        all[i] += 1000;
    }
    MPI_Scatterv(all, counts, starts, MPI_INT, own, rank, MPI_INT, ROOT, MPI_COMM_WORLD);
    for (int i = 0; i < ROOM; i++)
        CHECK(own[i] == 10 * rank + i + (i < rank ? 1000 : 0));
}

// Two ints go to each rank, which spreads those of odd senders apart.
static void check_alltoallw(int rank)
{
    static int send_counts[RANKS], receive_counts[RANKS], byte_starts[RANKS];
    static MPI_Datatype send_types[RANKS], receive_types[RANKS];
    MPI_Datatype spread;
    MPI_Type_vector(2, 1, 3, MPI_INT, &spread);
    MPI_Type_commit(&spread);
    for (int peer = 0; peer < RANKS; peer++) {
        send_counts[peer] = 2;
        send_types[peer] = MPI_INT;
        receive_counts[peer] = peer % 2 ? 1 : 2;
        receive_types[peer] = peer % 2 ? spread : MPI_INT;
        byte_starts[peer] = starts[peer] * (int)sizeof(int);
        own[starts[peer]] = 10 * rank + peer;
        own[starts[peer] + 1] = -rank;
    }
    MPI_Alltoallw(own, send_counts, byte_starts, send_types, all, receive_counts, byte_starts,
                  receive_types, MPI_COMM_WORLD);
    for (int peer = 0; peer < RANKS; peer++)
        CHECK(all[starts[peer]] == 10 * peer + rank &&
              all[starts[peer] + (peer % 2 ? 3 : 1)] == -peer);
    MPI_Type_free(&spread);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    for (int peer = 0; peer < RANKS; peer++) {
        counts[peer] = peer;
        starts[peer] = (RANKS - 1 - peer) * RANKS;
    }
    check_gatherv_and_scatterv(rank);
    check_alltoallw(rank);
    for (int i = 0; i < 2 * RANKS; i++)
        all[i] = i * rank;
    MPI_Reduce_scatter_block(all, own, 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(own[0] == 10 * 2 * rank && own[1] == 10 * (2 * rank + 1));
    return finish();
}
