/* Runs one MPI collective once, checks it on every rank and prints how long the slowest rank took.
 *
 *   collective OP BYTES [VARIANT[,VARIANT...]]
 *
 * BYTES is the whole vector for bcast, reduce, allreduce, scan and exscan, and one rank's block for
 * the other operations. Exit status: 0 right, 1 wrong result, 2 bad usage.
 * No other collective is called and there is no mutable global. */
#include "checked_collective.h"

#include <time.h>
#include <unistd.h>

#ifndef QUIET_SECONDS /* pause before reporting; must outlast the collective */
#define QUIET_SECONDS 2
#endif

/* Rank 0 collects and prints once the collective is long over. Returns false if a known rank is
 * wrong. */
static bool report(const Run *run, double seconds, bool right)
{
    double outcome[2] = {seconds, right};
    sleep(QUIET_SECONDS);
    if (!right)
        fprintf(stderr, "wrong result on rank %d\n", run->rank);
    if (run->rank != 0) {
        MPI_Send(outcome, 2, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
        return right;
    }
    for (int peer = 1; peer < run->size; peer++) {
        MPI_Recv(outcome, 2, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (outcome[0] > seconds)
            seconds = outcome[0];
        if (outcome[1] == 0)
            right = false;
    }
    printf("time %.9e\n", seconds);
    return right;
}

/* Makes one untimed call, then waits for date 1 so that all ranks go on together. */
static void warm_up(Run *run, int bytes)
{
    allocate(run, bytes);
    prepare(run);
    call(run);
    release(run);
    double left = 1 - MPI_Wtime();
    if (left > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 0.999999999e9)}, NULL);
}

int main(int argc, char **argv)
{
    Run run = {.comm = MPI_COMM_WORLD};
    int bytes;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &run.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &run.size);
    if (!parse(&run, &bytes, argc, argv)) {
        if (run.rank == 0)
            fputs("usage: collective OP BYTES "
                  "[inplace,lastroot,strided,noncommutative,zero,few,uneven,late,warm]\n",
                  stderr);
        MPI_Finalize();
        return 2;
    }
    if (run.has[WARM])
        warm_up(&run, bytes);
    allocate(&run, bytes);
    prepare(&run);
    if (run.has[LATE] && run.rank == run.size - 1)
        sleep(1);

    double start = MPI_Wtime();
    int error = call(&run);
    double seconds = MPI_Wtime() - start;

    bool right = report(&run, seconds, error == MPI_SUCCESS && is_right(&run, seconds));
    release(&run);
    MPI_Finalize();
    return right ? 0 : 1;
}
