// usage: appetite steady MESSAGES | appetite hoard | appetite flood
// "steady" prints by how many KiB the process grows after the first tenth of that many messages.
#include "check.h"
#include <string.h>

static long resident_kib(void)
{
    char line[256];
    long kib = 0;
    FILE *file = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, file))
        if (strncmp(line, "RssAnon:", strlen("RssAnon:")) == 0)
            kib = strtol(line + strlen("RssAnon:"), NULL, 10);
    fclose(file);
    return kib;
}

// Four messages from each rank, with ever new tags and peers, and some objects that come and go.
static void take_turn(long turn)
{
    static int out[64], in[2][64];
    int size = world_size();
    int next = (int)((world_rank() + turn) % size);
    int previous = (int)((world_rank() + size - turn % size) % size);
    int tag = (int)(turn % 1000003);
    MPI_Comm comm = MPI_COMM_WORLD;
    MPI_Datatype type = MPI_INT;
    MPI_Request requests[3] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    if (turn % 64 == 0) {
        MPI_Comm_dup(MPI_COMM_WORLD, &comm);
        MPI_Type_contiguous(1, MPI_INT, &type);
        MPI_Type_commit(&type);
        MPI_Ibarrier(comm, &requests[2]);
    }
    MPI_Irecv(in[0], 64, type, MPI_ANY_SOURCE, tag, comm, &requests[0]);
    MPI_Issend(out, (int)(turn % 64), type, next, tag, comm, &requests[1]);
    for (int i = 0; i < 3; i++)
        MPI_Sendrecv(out, 1 + 20 * i, type, previous, tag + 1000003, in[1], 64, type, next,
                     tag + 1000003, comm, MPI_STATUS_IGNORE);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    if (turn % 64 == 0) {
        MPI_Comm_free(&comm);
        MPI_Type_free(&type);
    }
}

static void stay_steady(long messages)
{
    long turns = messages / 4 / world_size();
    long before = 0;
    for (long turn = 0; turn < turns; turn++) {
        if (turn == turns / 10)
            before = resident_kib();
        take_turn(turn);
    }
    if (world_rank() == 0)
        printf("growth %ld\nresident %ld\n", resident_kib() - before, resident_kib());
}

int main(int argc, char **argv)
{
    static char block[60000];
    static char *volatile hoard;
    MPI_Init(&argc, &argv);
    if (world_rank() == 0)
        puts("started");
    if (strcmp(argv[1], "steady") == 0)
        stay_steady(strtol(argv[2], NULL, 10));
    while (strcmp(argv[1], "hoard") == 0) {
        hoard = malloc(100 << 20);
        *hoard = 1;
    }
    while (strcmp(argv[1], "flood") == 0)
        MPI_Send(block, sizeof block, MPI_BYTE, 0, 0, MPI_COMM_WORLD); // flood
    MPI_Finalize();
    return 0;
}
