// ranks: 4
// A broadcast of a type that spans globals and stack, from a root that does not lead its host.
#include "check.h"

static int global;

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int local = -world_rank();
    global = world_rank();
    MPI_Aint addresses[2];
    MPI_Get_address(&global, &addresses[0]);
    MPI_Get_address(&local, &addresses[1]);
    MPI_Datatype both;
    MPI_Type_create_hindexed_block(2, 1, addresses, MPI_INT, &both);
    MPI_Type_commit(&both);
    MPI_Bcast(MPI_BOTTOM, 1, both, 1, MPI_COMM_WORLD);
    CHECK(global == 1 && *(volatile int *)&local == -1);
    return finish();
}
