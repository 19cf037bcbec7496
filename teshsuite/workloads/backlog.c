/* usage: backlog PATTERN COUNT [BYTES]
 * Two ranks, with COUNT messages or requests waiting at once. Prints "ok" if all end as they must.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int count, bytes, rank;
static const char *pattern;
static MPI_Request *requests;
static int *indices;
static char *data;

static int is(const char *name)
{
    return strcmp(pattern, name) == 0;
}

/* A permutation of the tags, if the count is no multiple of this prime. */
static int scattered(int i)
{
    return (int)((long)i * 7919 % count);
}

static int take_unexpected(void)
{
    for (int i = 0; rank == 0 && i < count; i++)
        MPI_Send(data, bytes, MPI_BYTE, 1, i, WORLD);
    MPI_Barrier(WORLD);
    int right = 0;
    for (int i = 0; rank == 1 && i < count; i++) {
        int source = is("wildcards") && i % 2 ? MPI_ANY_SOURCE : 0;
        int tag = is("wildcards") && i % 3 == 0 ? MPI_ANY_TAG : scattered(i);
        MPI_Status status;
        int flag = 1;
        if (is("wildcards"))
            MPI_Iprobe(source, tag, WORLD, &flag, &status);
        else if (is("probe"))
            MPI_Probe(source, tag, WORLD, &status);
        MPI_Recv(data, bytes, MPI_BYTE, source, flag ? tag : MPI_ANY_TAG, WORLD, &status);
        right += status.MPI_SOURCE == 0;
    }
    return right;
}

static int complete_some(void)
{
    int ended = 1;
    if (is("waitsome")) {
        MPI_Waitsome(count, requests, &ended, indices, MPI_STATUSES_IGNORE);
    } else if (is("testsome")) {
        MPI_Testsome(count, requests, &ended, indices, MPI_STATUSES_IGNORE);
    } else if (is("testany")) {
        MPI_Testany(count, requests, indices, &ended, MPI_STATUS_IGNORE);
    } else if (is("testall")) {
        MPI_Testall(count, requests, &ended, MPI_STATUSES_IGNORE);
        ended *= count;
    } else {
        MPI_Waitany(count, requests, indices, MPI_STATUS_IGNORE);
    }
    return ended;
}

/* The messages come one at a time. */
static int complete_pending(void)
{
    MPI_Request other = MPI_REQUEST_NULL;
    if (is("waitany-and-other"))
        MPI_Isend(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, WORLD, &other);
    for (int i = 0; rank == 1 && i < count; i++)
        MPI_Irecv(NULL, 0, MPI_BYTE, i % 2 ? MPI_ANY_SOURCE : 0, i, WORLD, &requests[i]);
    MPI_Barrier(WORLD);
    for (int i = 0; rank == 0 && i < count; i++)
        MPI_Ssend(NULL, 0, MPI_BYTE, 1, scattered(i), WORLD);
    int ended = 0;
    while (rank == 1 && ended < count)
        ended += complete_some();
    MPI_Wait(&other, MPI_STATUS_IGNORE);
    return ended;
}

static int cancel(void)
{
    int cancelled = 0;
    for (int i = 0; rank == 1 && i < count; i++) {
        if (is("cancel-sends"))
            MPI_Isend(data, bytes, MPI_BYTE, 0, 0, WORLD, &requests[i]);
        else
            MPI_Irecv(data, bytes, MPI_BYTE, 0, 0, WORLD, &requests[i]);
    }
    for (int i = 0; rank == 1 && i < count; i++) {
        MPI_Status status;
        int flag = 0;
        MPI_Cancel(&requests[scattered(i)]);
        MPI_Wait(&requests[scattered(i)], &status);
        MPI_Test_cancelled(&status, &flag);
        cancelled += flag;
    }
    MPI_Barrier(WORLD);
    return cancelled;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    pattern = argv[1];
    count = (int)strtol(argv[2], NULL, 10);
    bytes = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 8;
    requests = calloc((size_t)count, sizeof *requests);
    indices = calloc((size_t)count, sizeof *indices);
    data = calloc((size_t)bytes, 1);
    int ended = 0;
    if (is("receive") || is("probe") || is("wildcards"))
        ended = take_unexpected();
    else if (is("cancel-sends") || is("cancel-receives"))
        ended = cancel();
    else
        ended = complete_pending();
    if (rank == 1)
        puts(ended == count ? "ok" : "wrong");
    return MPI_Finalize();
}
