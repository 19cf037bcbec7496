// usage: deadlocks HOW   The comments name the lines that the reports must give.
#include "check.h"
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

enum { LONG_COUNT = 100000, MANY_POLLS = 1000000 };

static int rank, size, value, flag;
static MPI_Request requests[2];
static volatile sig_atomic_t has_rung;

static void receive(int source, int tag)
{
    MPI_Recv(&value, 1, MPI_INT, source, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // receive
}

static void ring(void)
{
    receive((rank + 1) % size, 7); // ring
    MPI_Send(&value, 1, MPI_INT, (rank + size - 1) % size, 7, MPI_COMM_WORLD);
}

static void head_to_head(void)
{
    int *data = calloc(LONG_COUNT, sizeof *data);
    MPI_Send(data, LONG_COUNT, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD); // head_to_head
    free(data);
}

// The last rank wants tag 7 from rank 0 on the world.
static void miss(int sender, int tag, int uses_copy)
{
    MPI_Comm copy;
    MPI_Comm_dup(MPI_COMM_WORLD, &copy);
    MPI_Comm_set_name(copy, "copy");
    if (rank == sender)
        MPI_Send(&value, 1, MPI_INT, size - 1, tag, uses_copy ? copy : MPI_COMM_WORLD); // miss
    if (rank == size - 1)
        receive(0, 7);
}

static void skip_barrier(void)
{
    if (rank == 1)
        receive(0, 7);
    MPI_Ibarrier(MPI_COMM_WORLD, &requests[0]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE); // skip_barrier
}

static void wait_for_any(void)
{
    MPI_Request unrelated;
    MPI_Irecv(&flag, 1, MPI_INT, 0, 99, MPI_COMM_WORLD, &unrelated);
    MPI_Irecv(&value, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_SELF, &requests[0]);
    MPI_Issend(&value, 1, MPI_INT, (rank + 1) % size, 3, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitany(2, requests, &flag, MPI_STATUS_IGNORE);
}

static void misuse_window(const char *how)
{
    MPI_Win window;
    MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    if (strcmp(how, "locks") == 0) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window);
        meet();
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1 - rank, 0, window);
    } else if (rank == 0) {
        MPI_Group others;
        MPI_Win_get_group(window, &others);
        MPI_Group_excl(others, 1, &rank, &others);
        MPI_Win_start(others, 0, window);
    }
    MPI_Win_fence(0, window);
}

static void poll_for_ever(int sleeps)
{
    MPI_Irecv(&value, 1, MPI_INT, (rank + 1) % size, 7, MPI_COMM_WORLD, &requests[0]);
    while (!flag) {
        if (rank % 2)
            MPI_Test(&requests[0], &flag, MPI_STATUS_IGNORE); // test
        else
            MPI_Iprobe(rank + 1, 8, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE); // iprobe
        if (sleeps)
            usleep(1000);
    }
}

static void note_ring(int signal)
{
    has_rung = signal;
}

// Rank 0's alarm rings while rank 1 has the processor.
static void ring_elsewhere(void)
{
    struct itimerval timer = {.it_value.tv_usec = 50000};
    if (rank == 0) {
        signal(SIGALRM, note_ring);
        setitimer(ITIMER_REAL, &timer, NULL);
    }
    meet();
    while (rank == 1 && timerisset(&timer.it_value))
        getitimer(ITIMER_REAL, &timer);
    meet();
    CHECK((has_rung == SIGALRM) == (rank == 0));
}

static __attribute__((noinline)) int count_down(long *left)
{
    return --*left == 0;
}

// Rank 0 polls in vain for long, and gives up for a reason that its stack does not show.
static void poll_until(const char *reason)
{
    long *volatile left = malloc(sizeof *left);
    *left = MANY_POLLS;
    int counts = strcmp(reason, "heap") == 0;
    int reads_clock = strcmp(reason, "clock") == 0;
    int looks_outside = strcmp(reason, "file") == 0;
    if (rank == 0 && strcmp(reason, "alarm") == 0) {
        signal(SIGALRM, note_ring);
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 300000}, NULL);
    }
    while (rank == 0 && !has_rung && !(counts && count_down(left)) &&
           !(reads_clock && MPI_Wtime() > 0.2) && !(looks_outside && access("stop", F_OK) == 0))
        MPI_Iprobe(1, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
    free(left);
    MPI_Ibarrier(MPI_COMM_WORLD, &requests[0]);
    while (!flag)
        MPI_Test(&requests[0], &flag, MPI_STATUS_IGNORE);
}

static void count_for_ever(void)
{
    for (volatile long polls = 0; !flag; polls++)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    if (strcmp(argv[1], "init") == 0 && mkdir("first", S_IRWXU) == 0)
        return 0;
    MPI_Init(&argc, &argv);
    rank = world_rank();
    size = world_size();
    const char *how = argv[1];
    if (strcmp(how, "ring") == 0)
        ring(); // main
    if (strcmp(how, "head-to-head") == 0)
        head_to_head();
    if (strcmp(how, "tag") == 0)
        miss(0, 8, 0);
    if (strcmp(how, "source") == 0)
        miss(1, 7, 0);
    if (strcmp(how, "communicator") == 0)
        miss(0, 7, 1);
    if (strcmp(how, "barrier") == 0)
        skip_barrier();
    if (strcmp(how, "any") == 0)
        wait_for_any();
    if (strcmp(how, "window") == 0)
        misuse_window(argv[2]);
    if (strncmp(how, "poll", 4) == 0)
        poll_for_ever(how[4]);
    if (strcmp(how, "until") == 0)
        poll_until(argv[2]);
    if (strcmp(how, "alarm") == 0)
        ring_elsewhere();
    if (strcmp(how, "count") == 0)
        count_for_ever();
    MPI_Finalize();
    return 0;
}
