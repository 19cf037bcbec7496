// ranks: 2
// A receive that was freed and never matched writes nothing once its rank has finalized.
#include "check.h"
#include <unistd.h>

static int value;

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    if (world_rank() == 1) {
        sleep(1);
        MPI_Send(&(int){7}, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
        return MPI_Finalize();
    }
    MPI_Request request;
    MPI_Irecv(&value, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
    MPI_Request_free(&request);
    MPI_Finalize();
    sleep(2);
    puts(value == 0 ? "ok" : "overwritten");
    return 0;
}
