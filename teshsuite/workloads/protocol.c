/* When does each side of one message get control back?
 *
 * usage: protocol send|isend|ssend|bsend BYTES SEND_AT_US RECEIVE_AT_US sender|receiver
 *        protocol flops AMOUNT     (rank r computes (r + 1) * AMOUNT; the last rank reports)
 *
 * Prints the simulated time at which the named side has finished. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void send_by(const char *mode, char *buffer, int bytes)
{
    MPI_Request request;
    if (strcmp(mode, "isend") == 0) {
        MPI_Isend(buffer, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else if (strcmp(mode, "ssend") == 0) {
        MPI_Ssend(buffer, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
    } else if (strcmp(mode, "bsend") == 0) {
        MPI_Buffer_attach(malloc((size_t)bytes + 1024), bytes + 1024);
        MPI_Bsend(buffer, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
    } else {
        MPI_Send(buffer, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
    }
}

int main(int argc, char **argv)
{
    int rank, size, reporter;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (argc == 3) {
        smpi_execute_flops(atof(argv[2]) * (rank + 1));
        reporter = size - 1;
    } else if (argc == 6 && size == 2) {
        int bytes = atoi(argv[2]), delay = atoi(argv[3 + rank]);
        char *buffer = calloc(1, (size_t)bytes + 1);
        if (delay > 0)
            usleep(delay);
        if (rank == 0)
            send_by(argv[1], buffer, bytes);
        else
            MPI_Recv(buffer, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        free(buffer);
        reporter = strcmp(argv[5], "receiver") == 0;
    } else {
        return 2;
    }
    if (rank == reporter)
        printf("time %.9e\n", MPI_Wtime());
    sleep(100); /* outlive every transfer */
    MPI_Finalize();
    return 0;
}
