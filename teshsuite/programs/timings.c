// usage: timings stream|empty   Prints the date at which rank 1 gets control back.
#include "check.h"
#include <string.h>
#include <unistd.h>

enum { MESSAGES = 100, BYTES = 984 };
static char buffer[BYTES];

// After the tenth of many messages that are sent at once.
static void stream(int rank)
{
    for (int i = 1; i <= MESSAGES; i++) {
        if (rank == 0)
            MPI_Send(buffer, BYTES, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
        else
            MPI_Recv(buffer, BYTES, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank == 1 && i == 10)
            printf("time %.9e\n", MPI_Wtime());
    }
}

// After collectives that bring it nothing, from a root that comes a second late.
static void empty(int rank)
{
    if (rank == 0)
        sleep(1);
    MPI_Bcast(buffer, 0, MPI_BYTE, 0, MPI_COMM_WORLD);
    MPI_Scatterv(buffer, (int[]){1, 0}, (int[]){0, 0}, MPI_BYTE, buffer + 1, 1 - rank, MPI_BYTE, 0,
                 MPI_COMM_WORLD);
    if (rank == 1)
        printf("time %.9e\n", MPI_Wtime());
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 2);
    (strcmp(argv[1], "stream") == 0 ? stream : empty)(world_rank());
    return MPI_Finalize();
}
