// usage: mistakes tag | poll | crash | size | unreceived | buffer | unsafe | leak | spin
// One common mistake for each argument. docs/debugging.md shows what Maquette says of them.
#include <mpi.h>
#include <string.h>

static int rank, next, previous, halo[2];

static void exchange(int send_tag, int receive_tag)
{
    MPI_Send(&halo[0], 1, MPI_INT, next, send_tag, MPI_COMM_WORLD);
    MPI_Recv(&halo[1], 1, MPI_INT, previous, receive_tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void await_work(void)
{
    for (int has_come = 0; !has_come;)
        MPI_Iprobe(previous, 0, MPI_COMM_WORLD, &has_come, MPI_STATUS_IGNORE);
}

static void reuse_too_soon(void)
{
    MPI_Request request;
    MPI_Isend(&halo[0], 1, MPI_INT, next, 0, MPI_COMM_WORLD, &request);
    MPI_Recv(&halo[1], 1, MPI_INT, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    halo[0] = halo[1] + 1;
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void spin(void)
{
    for (volatile int is_done = rank != 2; !is_done;)
        continue;
    MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
    int size = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    const char *mistake = argc > 1 ? argv[1] : "";
    int *volatile cell = rank == 2 ? NULL : halo;
    MPI_Comm row;

    if (strcmp(mistake, "tag") == 0)
        exchange(1, 2);
    if (strcmp(mistake, "poll") == 0)
        await_work();
    if (strcmp(mistake, "crash") == 0)
        *cell = 1; // NOLINT(clang-analyzer-core.NullDereference)
    if (strcmp(mistake, "size") == 0)
        MPI_Bcast(halo, rank == 0 ? 2 : 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (strcmp(mistake, "unreceived") == 0)
        MPI_Send(halo, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
    if (strcmp(mistake, "buffer") == 0)
        reuse_too_soon();
    if (strcmp(mistake, "unsafe") == 0)
        exchange(1, 1);
    if (strcmp(mistake, "leak") == 0)
        MPI_Comm_split(MPI_COMM_WORLD, rank / 2, rank, &row);
    if (strcmp(mistake, "spin") == 0)
        spin();
    return MPI_Finalize();
}
