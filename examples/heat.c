/* A heat solver, reduced to its costs: a halo exchange on a periodic grid of ranks, the flops of a
 * sweep, and a global residual. The middle of the domain is refined, so its ranks have more to do.
 *
 * usage: heat [STEPS] */
#include <mpi.h>
#include <stdlib.h>

enum { CELLS_PER_SIDE = 8192, FIELDS = 16, FLOPS_PER_CELL = 10, SIDES = 4 };

static void exchange_halos(MPI_Comm grid, double *halos, int count)
{
    MPI_Request requests[SIDES][2];
    for (int side = 0; side < SIDES; side++) {
        int from, to;
        MPI_Cart_shift(grid, side / 2, side % 2 ? 1 : -1, &from, &to);
        double *in = halos + 2L * side * count;
        MPI_Irecv(in, count, MPI_DOUBLE, from, side, grid, &requests[side][0]);
        MPI_Isend(in + count, count, MPI_DOUBLE, to, side, grid, &requests[side][1]);
    }
    MPI_Waitall(2 * SIDES, requests[0], MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv)
{
    int rank, size, extents[2] = {0, 0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Dims_create(size, 2, extents);
    MPI_Comm grid;
    MPI_Cart_create(MPI_COMM_WORLD, 2, extents, (int[]){1, 1}, 0, &grid);

    int count = FIELDS * CELLS_PER_SIDE / extents[1];
    double *halos = calloc(2UL * SIDES * count, sizeof *halos);
    double cells = (double)CELLS_PER_SIDE * CELLS_PER_SIDE / size;
    double refinement = abs(2 * rank + 1 - size) < size / 4 ? 1.5 : 1;
    for (long step = argc > 1 ? strtol(argv[1], NULL, 10) : 10; step > 0; step--) {
        exchange_halos(grid, halos, count);
        smpi_execute_flops(cells * refinement * FLOPS_PER_CELL);
        double residual = 0;
        MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_SUM, grid);
    }
    free(halos);
    return MPI_Finalize();
}
