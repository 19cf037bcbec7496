// usage: polling WAY BYTES SEND_AT_US
// Prints when rank 1 has done waiting for rank 0's message, and after how many polls.
#include "check.h"
#include <string.h>
#include <unistd.h>

static char buffer[1000000];
static int bytes;

static int iprobe(int tag)
{
    int flag = 0;
    MPI_Iprobe(0, tag, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
    return flag;
}

static long count_tests(void)
{
    MPI_Request request;
    MPI_Irecv(buffer, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
    long polls = 0;
    for (int flag = 0; !flag; polls++)
        MPI_Test(&request, &flag, MPI_STATUS_IGNORE);
    return polls;
}

// Counts on the heap, so that its own state is a cycle.
static long spin(void)
{
    volatile long *polls = calloc(1, sizeof *polls);
    do
        ++*polls;
    while (!iprobe(0));
    long total = *polls;
    free((void *)polls);
    return total;
}

static long sweep(void)
{
    for (int tag = 1; !iprobe(tag); tag = (tag + 1) % 200)
        continue;
    return 0;
}

static long probe(void)
{
    return MPI_Probe(0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static long give_up(void)
{
    long polls = 0;
    while (polls < 500000 && !iprobe(0))
        polls++;
    return polls;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        long (*wait)(void);
    } ways[] = {{"test", count_tests},
                {"spin", spin},
                {"sweep", sweep},
                {"probe", probe},
                {"give-up", give_up}};
    MPI_Init(&argc, &argv);
    CHECK(argc == 4);
    bytes = (int)strtol(argv[2], NULL, 10);
    if (world_rank() == 0) {
        usleep(strtol(argv[3], NULL, 10));
        MPI_Send(buffer, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
    }
    for (size_t i = 0; world_rank() == 1 && i < sizeof ways / sizeof *ways; i++) {
        if (strcmp(argv[1], ways[i].name) != 0)
            continue;
        long polls = ways[i].wait();
        printf("time %.9e\npolls %ld\n", MPI_Wtime(), polls);
        if (ways[i].wait != count_tests)
            MPI_Recv(buffer, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}
