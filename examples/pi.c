/* Computes pi as the integral of 4 / (1 + x^2) from 0 to 1, each rank taking a share of the
 * steps. */
#include <mpi.h>
#include <stdio.h>

enum { STEPS = 50000000 };

int main(int argc, char **argv)
{
    int rank = 0;
    int size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    double share = 0;
    for (int step = rank; step < STEPS; step += size) {
        double x = (step + 0.5) / STEPS;
        share += 4 / (1 + x * x) / STEPS;
    }
    double pi = 0;
    MPI_Reduce(&share, &pi, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("pi is %.10f, from %d ranks\n", pi, size);
    return MPI_Finalize();
}
