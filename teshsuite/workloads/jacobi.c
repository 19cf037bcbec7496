/* A Jacobi solver in the style of old Fortran codes: the grid and the message
 * buffers are static arrays, about 4 MB of globals per rank.
 *
 * usage: jacobi ROUNDS ROWS     (ROWS of the local grid are swept, 1 to 254)
 *
 * Few rows stress switching between ranks; many rows stress real computation. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_ROWS = 256, COLUMNS = 1024 };

static double grid[2][MAX_ROWS][COLUMNS];

static void trade(const double *out, int to, double *in, int from)
{
    MPI_Sendrecv(out, COLUMNS, MPI_DOUBLE, to, 0, in, COLUMNS, MPI_DOUBLE, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int rounds = argc == 3 ? atoi(argv[1]) : 0, rows = argc == 3 ? atoi(argv[2]) : 0;
    if (rows < 1 || rows > MAX_ROWS - 2)
        MPI_Abort(MPI_COMM_WORLD, 2);
    int above = (rank + size - 1) % size, below = (rank + 1) % size;

    for (int i = 1; i <= rows; i++)
        for (int j = 0; j < COLUMNS; j++)
            grid[0][i][j] = grid[1][i][j] = (rank * 31 + i * 7 + j) % 101;

    for (int r = 0; r < rounds; r++) {
        double(*old)[COLUMNS] = grid[r & 1], (*new)[COLUMNS] = grid[~r & 1];
        trade(old[1], above, old[rows + 1], below);
        trade(old[rows], below, old[0], above);
        for (int i = 1; i <= rows; i++)
            for (int j = 1; j < COLUMNS - 1; j++)
                new[i][j] = 0.25 * (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]);
    }

    double done = MPI_Wtime();
    long local = 0, total = 0;
    for (int j = 0; j < COLUMNS; j++)
        local += (long)(grid[rounds & 1][1][j] * 1e6) * (rank + 1);
    MPI_Reduce(&local, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("checksum %ld\ntime %.9e\n", total, done);
    MPI_Finalize();
    return 0;
}
