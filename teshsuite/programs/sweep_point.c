/* usage: sweep_point ACTION [WORD]
 * The ranks share 8 Gflop, then the first sends a million bytes, envelope included, to the last.
 * The first also notes in the file "runs" that it has run, prints WORD and its input, and acts:
 * "abort" aborts, "hang" spins for ever unless the file "go" exists, and others do nothing. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char message[1000000 - 16];

static void act(const char *action, const char *word, int size)
{
    FILE *runs = fopen("runs", "a");
    fprintf(runs, "%d %s\n", size, action);
    fclose(runs);
    printf("%s\n", word);
    for (int byte = 0; (byte = getchar()) != EOF;)
        putchar(byte);
    fputs("Simulated time: 7 seconds.\n", stderr);
    if (strcmp(action, "abort") == 0)
        MPI_Abort(MPI_COMM_WORLD, 5);
    if (strcmp(action, "hang") == 0)
        while (access("go", F_OK) != 0)
            continue;
}

int main(int argc, char **argv)
{
    int rank = 0;
    int size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0)
        act(argv[1], argc > 2 ? argv[2] : "", size);
    smpi_execute_flops(8e9 / size);
    if (rank == 0)
        MPI_Send(message, sizeof message, MPI_BYTE, size - 1, 0, MPI_COMM_WORLD);
    if (rank == size - 1)
        MPI_Recv(message, sizeof message, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}
