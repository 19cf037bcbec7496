// usage: endless HOW   Never ends. The file "started" appears once every rank has printed.
#include "check.h"
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    printf("rank %d was here", rank);
    meet();
    if (rank == 0) {
        usleep(1000);
        fclose(fopen("started", "w"));
    }
    while (strcmp(argv[1], "communicates") == 0)
        meet(); // communicates
    if (rank > 0)
        MPI_Recv(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // waits
    if (strcmp(argv[1], "pauses") == 0)
        for (;;)
            pause();
    for (volatile size_t bytes = 0;; bytes++) {
        void *volatile block = malloc(bytes % 9999 + 1);
        free(block);
    }
}
