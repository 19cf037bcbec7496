// ranks: 2
// A type made of absolute addresses, used with MPI_BOTTOM, reaches the calling rank's own global,
// heap block and stack variable, however far apart they lie.
#include "check.h"

int global[3];

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();

    double *heap = malloc(2 * sizeof *heap);
    char local = (char)('a' + rank);
    for (int i = 0; i < 3; i++)
        global[i] = 10 * rank + i;
    heap[0] = rank + 0.25;
    heap[1] = rank + 0.75;

    MPI_Aint addresses[3];
    MPI_Datatype scattered, members[] = {MPI_INT, MPI_DOUBLE, MPI_CHAR};
    MPI_Get_address(&global[1], &addresses[0]);
    MPI_Get_address(heap, &addresses[1]);
    MPI_Get_address(&local, &addresses[2]);
    MPI_Type_create_struct(3, (int[]){2, 2, 1}, addresses, members, &scattered);
    MPI_Type_commit(&scattered);

    int peer = 1 - rank;
    MPI_Sendrecv_replace(MPI_BOTTOM, 1, scattered, peer, 0, peer, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    CHECK(global[0] == 10 * rank && global[1] == 10 * peer + 1 && global[2] == 10 * peer + 2);
    CHECK(heap[0] == peer + 0.25 && heap[1] == peer + 0.75);
    CHECK(local == 'a' + peer);

    MPI_Bcast(MPI_BOTTOM, 1, scattered, 1, MPI_COMM_WORLD);
    CHECK(global[0] == 10 * rank && global[2] == 2 && heap[1] == 0.75 && local == 'a');
    MPI_Type_free(&scattered);
    free(heap);

    return finish();
}
