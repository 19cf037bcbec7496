/* The skeleton of a solver: its messages are real, and its computation is only declared. Such a
 * program runs quickly on any number of ranks. */
#include <mpi.h>
#include <stdio.h>

enum { ITERATIONS = 20, EDGE = 512 };
#define FLOPS_PER_ITERATION 1e12

int main(int argc, char **argv)
{
    int rank = 0;
    int size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    double edge[EDGE] = {0};
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        MPI_Sendrecv_replace(edge, EDGE, MPI_DOUBLE, (rank + 1) % size, 0, (rank + size - 1) % size,
                             0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        smpi_execute_flops(FLOPS_PER_ITERATION / size);
        double residual = 0;
        MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
    if (rank == 0)
        printf("%d ranks: %.6f s per iteration\n", size, MPI_Wtime() / ITERATIONS);
    return MPI_Finalize();
}
