// usage: polling test|iprobe|probe|bounded|busy BYTES SEND_AT_US
// Prints when rank 1 sees rank 0's message, and after how many polls. "bounded" gives up after
// 5,000; "busy" after 50,000, with a message to itself after each.
#include "check.h"
#include <string.h>
#include <unistd.h>

static char buffer[1000000];

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 4);
    int bytes = (int)strtol(argv[2], NULL, 10);
    if (world_rank() == 0) {
        usleep(strtol(argv[3], NULL, 10));
        MPI_Send(buffer, bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
        return MPI_Finalize();
    }
    MPI_Request request = MPI_REQUEST_NULL;
    int tests = strcmp(argv[1], "test") == 0;
    int is_busy = strcmp(argv[1], "busy") == 0;
    long most = is_busy ? 50000 : strcmp(argv[1], "bounded") == 0 ? 5000 : 1000000000;
    long polls = 0;
    int flag = strcmp(argv[1], "probe") == 0;
    if (flag)
        MPI_Probe(0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (tests)
        MPI_Irecv(buffer, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
    for (; !flag && polls < most; polls++) {
        if (tests)
            MPI_Test(&request, &flag, MPI_STATUS_IGNORE);
        else
            MPI_Iprobe(0, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
        if (is_busy)
            MPI_Sendrecv_replace(buffer, 1, MPI_BYTE, 0, 0, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    }
    printf("time %.9e\npolls %ld\n", MPI_Wtime(), polls);
    if (!tests)
        MPI_Recv(buffer, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}
