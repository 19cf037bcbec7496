/* The skeleton of a two-dimensional Fourier transform: each step works on the rows of a grid, and
 * transposes it. The argument is the grid's side, which the number of ranks must divide. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 2, FLOPS_PER_CELL = 600 };

int main(int argc, char **argv)
{
    int size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    long side = argc > 1 ? strtol(argv[1], NULL, 10) : 8192;
    if (side < 1 || side % size != 0) {
        fprintf(stderr, "%d ranks cannot share %ld rows\n", size, side);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }

    long cells = side / size * side;
    double *rows = SMPI_SHARED_MALLOC(cells * sizeof *rows);
    double *columns = SMPI_SHARED_MALLOC(cells * sizeof *columns);
    for (int step = 0; step < STEPS; step++) {
        smpi_execute_flops((double)cells * FLOPS_PER_CELL);
        MPI_Alltoall(rows, (int)(cells / size), MPI_DOUBLE, columns, (int)(cells / size),
                     MPI_DOUBLE, MPI_COMM_WORLD);
    }
    SMPI_SHARED_FREE(rows);
    SMPI_SHARED_FREE(columns);
    return MPI_Finalize();
}
