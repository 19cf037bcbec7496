// ranks: 6
/* Nonblocking collectives progress by themselves, may be outstanding together, and outlive the
 * handles and the arrays that they were given. Persistent ones run again and again. */
#include "check.h"

#include <string.h>
#include <unistd.h>

enum { RANKS = 6, LONG = 100000 };

static int vector[LONG]; /* swapped out while the others run */

// NOLINTNEXTLINE(readability-non-const-parameter): MPI's signature
static void append_digit(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int *left = in, *right = inout; left < (int *)in + 2 * (long)*count;
         left += 2, right += 2) {
        right[0] += left[0] * right[1];
        right[1] *= left[1];
    }
}

static void several_at_once(int rank)
{
    MPI_Request requests[4];
    MPI_Datatype pair;
    MPI_Op op;
    MPI_Comm comm;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Op_create(append_digit, 0, &op);
    int digit[2] = {rank + 1, 10};
    int number[2];
    int prefix[2];
    int counts[RANKS] = {1, 1, 1, 1, 1, 1};
    int places[RANKS] = {5, 4, 3, 2, 1, 0};
    int reversed[RANKS];
    vector[LONG - 1] = rank;
    MPI_Iallreduce(digit, number, 1, pair, op, comm, &requests[0]);
    MPI_Ibcast(vector, LONG, MPI_INT, 4, comm, &requests[1]);
    MPI_Iallgatherv(&rank, 1, MPI_INT, reversed, counts, places, MPI_INT, comm, &requests[2]);
    MPI_Iscan(digit, prefix, 1, pair, op, comm, &requests[3]);
    MPI_Type_free(&pair);
    MPI_Op_free(&op);
    MPI_Barrier(comm);
    MPI_Comm_free(&comm);
    for (int i = 0; i < 4; i++) /* each rank in another order */
        MPI_Wait(&requests[(i + rank) % 4], MPI_STATUS_IGNORE);
    CHECK(number[0] == 123456 && vector[LONG - 1] == 4);
    CHECK(prefix[0] == ((int[]){1, 12, 123, 1234, 12345, 123456})[rank]);
    CHECK(memcmp(reversed, (int[]){5, 4, 3, 2, 1, 0}, sizeof reversed) == 0);
}

static void progress_without_calls(void)
{
    MPI_Request request;
    int is_done = 0;
    MPI_Iallreduce(MPI_IN_PLACE, vector, LONG, MPI_INT, MPI_MAX, MPI_COMM_WORLD, &request);
    sleep(1000);
    MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    CHECK(is_done);
}

static void barrier_waits_for_the_last(int rank)
{
    MPI_Request request;
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    if (rank == 3)
        sleep(100);
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int is_done = 0; !is_done;)
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    CHECK(MPI_Wtime() - start > 90);
}

static void again_and_again(int rank)
{
    MPI_Request requests[2];
    int row[RANKS];
    int own = 0;
    int total = 0;
    MPI_Alltoall_init(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, row, 1, MPI_INT, MPI_COMM_WORLD,
                      MPI_INFO_NULL, &requests[0]);
    MPI_Reduce_init(&own, &total, 1, MPI_INT, MPI_SUM, 2, MPI_COMM_WORLD, MPI_INFO_NULL,
                    &requests[1]);
    for (int round = 1; round <= 3; round++) {
        own = rank * round;
        for (int peer = 0; peer < RANKS; peer++)
            row[peer] = 100 * round + 10 * rank + peer;
        MPI_Start(&requests[rank % 2]);
        MPI_Start(&requests[1 - rank % 2]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        for (int peer = 0; peer < RANKS; peer++)
            CHECK(row[peer] == 100 * round + 10 * peer + rank);
        CHECK(rank != 2 || total == 15 * round);
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    several_at_once(rank);
    progress_without_calls();
    barrier_waits_for_the_last(rank);
    again_and_again(rank);
    return finish();
}
