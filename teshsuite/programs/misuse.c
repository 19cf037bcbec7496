// usage: misuse HOW   Rank 2 differs from the others. The comments name lines for the reports.
#include "check.h"
#include <string.h>
#include <unistd.h>

static int in[64], out[64];

static void differ(const char *how, int is_odd)
{
    MPI_Request request;
    if (is_odd && strcmp(how, "operation") == 0)
        MPI_Barrier(MPI_COMM_WORLD);
    if (is_odd && strcmp(how, "form") == 0)
        MPI_Ibcast(in, 1, MPI_INT, 0, MPI_COMM_WORLD, &request);
    int root = is_odd && strcmp(how, "root") == 0;
    int count = is_odd && strcmp(how, "size") == 0 ? 2 : 1;
    MPI_Bcast(in, count, MPI_INT, root, MPI_COMM_WORLD); // bcast
    MPI_Op op = is_odd && strcmp(how, "reduction") == 0 ? MPI_MAX : MPI_SUM;
    MPI_Allreduce(in, out, 1, MPI_INT, op, MPI_COMM_WORLD); // allreduce
    // The count of a gather is that of one block, not of all.
    count = strcmp(how, "total") == 0 ? 3 : 1;
    MPI_Gather(in, 1, MPI_INT, out, count, MPI_INT, 0, MPI_COMM_WORLD);
}

// Ranks may describe the same data in other ways, and only the root's arguments count.
static void agree(int is_odd)
{
    MPI_Datatype pair;
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Bcast(in, is_odd ? 1 : 2, is_odd ? pair : MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Gather(in, 2, MPI_INT, out, is_odd ? 9 : 1, pair, 0, MPI_COMM_WORLD);
    MPI_Allgather(MPI_IN_PLACE, 5, MPI_INT, out, 1, pair, MPI_COMM_WORLD);
    MPI_Type_free(&pair);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int is_odd = world_rank() == 2;
    if (is_odd)
        usleep(1000);
    differ(argv[1], is_odd);
    agree(is_odd);
    for (int i = 0; i < 3 && is_odd && strcmp(argv[1], "unreceived") == 0; i++)
        MPI_Send(in, 1, MPI_INT, 0, 5, MPI_COMM_WORLD); // unreceived
    if (!is_odd || strcmp(argv[1], "finalize") != 0)
        MPI_Finalize();
    return 0;
}
