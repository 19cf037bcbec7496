// ranks: 40
// A rank may trap floating-point exceptions: contending messages, polls and clocks raise none.
#define _GNU_SOURCE
#include "check.h"
#include <fenv.h>

enum { MOST = 200000 };

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    int rank = world_rank();
    char *buffer = calloc(1, MOST);
    if (rank > 0)
        MPI_Send(buffer, MOST / rank, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    for (int left = world_size() - 1, flag = 0; rank == 0 && left > 0; left -= flag) {
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
        if (flag)
            MPI_Recv(buffer, MOST, MPI_BYTE, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    CHECK(MPI_Wtime() >= 0 && fegetexcept() == (FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW));
    free(buffer);
    return finish();
}
