/* Prints the time of a message between the first rank and the last, by size. */
#include <mpi.h>
#include <stdio.h>

enum { MAX_BYTES = 1 << 22, ROUNDS = 10 };

static char buffer[MAX_BYTES];

static double one_way_seconds(int rank, int last, int bytes)
{
    double start = MPI_Wtime();
    for (int round = 0; round < ROUNDS; round++) {
        if (rank == 0)
            MPI_Send(buffer, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD);
        MPI_Recv(buffer, bytes, MPI_BYTE, last - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (rank == last)
            MPI_Send(buffer, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }
    return (MPI_Wtime() - start) / (2 * ROUNDS);
}

int main(int argc, char **argv)
{
    int rank = 0;
    int size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size < 2) {
        fputs("pingpong needs two ranks or more\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    for (int bytes = 1; bytes <= MAX_BYTES && (rank == 0 || rank == size - 1); bytes *= 4) {
        double seconds = one_way_seconds(rank, size - 1, bytes);
        if (rank == 0)
            printf("%8d bytes %10.2f us %10.1f MB/s\n", bytes, 1e6 * seconds,
                   1e-6 * bytes / seconds);
    }
    return MPI_Finalize();
}
