// Prints ratios of simulated time to the real processor time that went by:
//   computing  over a loop of rank 0's, while rank 1 computes too
//   copying    over messages whose copying is the simulator's work
//   waiting    over a wait for a child, to the real time on the wall
#include "check.h"
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { MESSAGE_BYTES = 32 << 20 };

static double real_seconds(clockid_t clock)
{
    struct timespec now;
    syscall(SYS_clock_gettime, clock, &now); // the C library's would be simulated
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void compute(void)
{
    for (volatile int i = 0; i < 30000000; i++)
        continue;
}

static void copy(void)
{
    char *out = calloc(2, MESSAGE_BYTES);
    for (int i = 0; i < 8; i++)
        MPI_Sendrecv(out, MESSAGE_BYTES, MPI_BYTE, 0, 0, out + MESSAGE_BYTES, MESSAGE_BYTES,
                     MPI_BYTE, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
}

static void wait_for_child(void)
{
    CHECK(system("sleep 0.2") == 0);
}

static void measure(const char *label, void (*action)(void), clockid_t clock)
{
    meet();
    double simulated = MPI_Wtime();
    double real = real_seconds(clock);
    action();
    real = real_seconds(clock) - real;
    simulated = MPI_Wtime() - simulated;
    if (world_rank() == 0)
        printf("%s %g\n", label, simulated / real);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    measure("computing", compute, CLOCK_PROCESS_CPUTIME_ID);
    measure("copying", copy, CLOCK_PROCESS_CPUTIME_ID);
    measure("waiting", wait_for_child, CLOCK_MONOTONIC);
    return MPI_Finalize();
}
