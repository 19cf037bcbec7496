/* Ways to communicate, for traces and replays. Each argument names one. Ranks are made uneven, so
 * that a wait which is lost or misplaced changes the time. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SHORT = 300, LONG = 100000, MOST_RANKS = 16 };

#define WORLD MPI_COMM_WORLD

static int rank, size, next, previous;
static double *in, *out;

static void work(void)
{
    static int turn;
    smpi_execute_flops(1e6 * (1 + (rank + turn++) % size));
}

static void messages(void)
{
    for (int count = SHORT; count <= LONG; count += LONG - SHORT) {
        MPI_Request requests[2];
        MPI_Irecv(in, count, MPI_DOUBLE, previous, 1, WORLD, &requests[0]);
        MPI_Isend(out, count, MPI_DOUBLE, next, 1, WORLD, &requests[1]);
        work();
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        MPI_Irecv(in, count, MPI_INT, next, 2, WORLD, &requests[0]);
        work();
        MPI_Send(out, count, MPI_INT, previous, 2, WORLD);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
        MPI_Sendrecv(out, count, MPI_FLOAT, next, 0, in, count, MPI_FLOAT, previous, 0, WORLD,
                     MPI_STATUS_IGNORE);
        if (rank == 0)
            MPI_Send(out, count, MPI_CHAR, 1, 3, WORLD);
        else if (rank == 1)
            MPI_Recv(in, count, MPI_CHAR, 0, 3, WORLD, MPI_STATUS_IGNORE);
    }
}

static void collectives_on(MPI_Comm comm, int count)
{
    int counts[MOST_RANKS], starts[MOST_RANKS], own_counts[MOST_RANKS], own = 0;
    MPI_Comm_rank(comm, &own);
    for (int i = 0; i < MOST_RANKS; i++) {
        counts[i] = count / (i + 1);
        own_counts[i] = count / (own + 1);
        starts[i] = i * count;
    }
    MPI_Barrier(comm);
    MPI_Bcast(out, count, MPI_DOUBLE, 1, comm);
    work();
    MPI_Reduce(out, in, count, MPI_DOUBLE, MPI_SUM, 1, comm);
    MPI_Allreduce(out, in, count, MPI_INT, MPI_MAX, comm);
    MPI_Scan(out, in, count, MPI_DOUBLE, MPI_SUM, comm);
    MPI_Exscan(out, in, count, MPI_DOUBLE, MPI_SUM, comm);
    work();
    MPI_Gather(out, count, MPI_INT, in, count, MPI_INT, 1, comm);
    MPI_Scatter(out, count, MPI_DOUBLE, in, count, MPI_DOUBLE, 0, comm);
    MPI_Allgather(out, count, MPI_SHORT, in, count, MPI_SHORT, comm);
    MPI_Alltoall(out, count, MPI_INT, in, count, MPI_INT, comm);
    work();
    MPI_Gatherv(out, counts[own], MPI_INT, in, counts, starts, MPI_INT, 1, comm);
    MPI_Scatterv(out, counts, starts, MPI_INT, in, counts[own], MPI_INT, 1, comm);
    MPI_Allgatherv(out, counts[own], MPI_INT, in, counts, starts, MPI_INT, comm);
    MPI_Alltoallv(out, counts, starts, MPI_INT, in, own_counts, starts, MPI_INT, comm);
    MPI_Reduce_scatter(out, in, counts, MPI_DOUBLE, MPI_SUM, comm);
}

static void collectives(void)
{
    collectives_on(WORLD, SHORT);
    collectives_on(WORLD, LONG);
}

static void communicators(void)
{
    MPI_Comm half, ring;
    MPI_Comm_split(WORLD, rank % 2, -rank, &half);
    collectives_on(half, LONG);
    MPI_Cart_create(WORLD, 1, &size, (int[]){1}, 0, &ring);
    work();
    MPI_Neighbor_alltoall(out, LONG, MPI_INT, in, LONG, MPI_INT, ring);
    MPI_Comm_free(&ring);
    MPI_Comm_free(&half);
}

// NOLINTNEXTLINE(readability-non-const-parameter): an MPI_User_function
static void keep_first(void *first, void *second, int *count, MPI_Datatype *type)
{
    (void)first, (void)second, (void)count, (void)type;
}

static void unusual_collectives(void)
{
    MPI_Datatype sparse;
    MPI_Op op;
    MPI_Type_vector(LONG / 2, 1, 2, MPI_DOUBLE, &sparse);
    MPI_Type_commit(&sparse);
    MPI_Op_create(keep_first, 0, &op);
    MPI_Bcast(out, 1, sparse, 0, WORLD);
    MPI_Allreduce(out, in, LONG, MPI_DOUBLE, op, WORLD);
    work();
    MPI_Allreduce(MPI_IN_PLACE, in, LONG, MPI_DOUBLE, MPI_SUM, WORLD);
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_INT, in, LONG, MPI_INT, WORLD);
    MPI_Alltoall(MPI_IN_PLACE, 0, MPI_INT, in, LONG, MPI_INT, WORLD);
    MPI_Gather(rank == 0 ? MPI_IN_PLACE : out, LONG, MPI_INT, in, LONG, MPI_INT, 0, WORLD);
    MPI_Reduce_scatter_block(out, in, SHORT, MPI_DOUBLE, MPI_SUM, WORLD);
    MPI_Bcast(out, 0, MPI_INT, 1, WORLD);
    MPI_Op_free(&op);
    MPI_Type_free(&sparse);
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows only MPI_Wait and MPI_Waitall
static void modes(void)
{
    MPI_Request requests[3];
    int room = 2 * LONG * (int)sizeof *out, index = 0;
    void *buffer = malloc((size_t)room);
    MPI_Buffer_attach(buffer, room);
    MPI_Bsend(out, LONG, MPI_DOUBLE, next, 1, WORLD);
    MPI_Bsend(out, SHORT, MPI_DOUBLE, next, 2, WORLD);
    work();
    MPI_Irecv(in, LONG, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &requests[0]);
    MPI_Recv_init(in + LONG, SHORT, MPI_DOUBLE, previous, 2, WORLD, &requests[1]);
    MPI_Start(&requests[1]);
    MPI_Buffer_detach(&buffer, &room);
    for (int left = 2; left > 0; left--) {
        work();
        MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);
    }
    MPI_Isend(out, LONG, MPI_DOUBLE, next, 3, WORLD, &requests[0]);
    MPI_Request_free(&requests[0]);
    MPI_Issend(out, SHORT, MPI_DOUBLE, next, 3, WORLD, &requests[0]);
    MPI_Irecv(in, 1, MPI_INT, next, 99, WORLD, &requests[2]);
    MPI_Cancel(&requests[2]);
    for (int left = 2; left > 0; left--) {
        work();
        MPI_Recv(in, LONG, MPI_DOUBLE, previous, 3, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    MPI_Request_free(&requests[1]);
    MPI_Sendrecv_replace(in, LONG, MPI_DOUBLE, rank, 0, rank, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Send(out, LONG, MPI_DOUBLE, MPI_PROC_NULL, 0, WORLD);
    usleep(1000U * (unsigned)rank);
    free(buffer);
}

static void polls(void)
{
    MPI_Request request;
    MPI_Message message;
    work();
    MPI_Isend(out, LONG, MPI_DOUBLE, next, 1, WORLD, &request);
    for (int is_there = 0; !is_there;)
        MPI_Iprobe(previous, 1, WORLD, &is_there, MPI_STATUS_IGNORE);
    MPI_Recv(in, LONG, MPI_DOUBLE, previous, 1, WORLD, MPI_STATUS_IGNORE);
    for (int is_done = 0; !is_done;)
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    work();
    MPI_Isend(out, LONG, MPI_DOUBLE, previous, 2, WORLD, &request);
    MPI_Mprobe(MPI_ANY_SOURCE, 2, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, LONG, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
    for (int is_done = 0; !is_done; smpi_execute_flops(1e4))
        MPI_Testall(1, &request, &is_done, MPI_STATUSES_IGNORE);
    for (int left = 20, is_there = 0; left > 0; left--)
        MPI_Iprobe(previous, 99, WORLD, &is_there, MPI_STATUS_IGNORE);
}

static void background(void)
{
    MPI_Request request;
    MPI_Iallreduce(out, in, LONG, MPI_DOUBLE, MPI_SUM, WORLD, &request);
    work();
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

static void window(void)
{
    MPI_Win win;
    MPI_Win_create(in, LONG * sizeof *in, sizeof *in, MPI_INFO_NULL, WORLD, &win);
    MPI_Win_fence(0, win);
    MPI_Put(out, LONG, MPI_DOUBLE, next, 0, LONG, MPI_DOUBLE, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } ways[] = {{"messages", messages},
                {"collectives", collectives},
                {"communicators", communicators},
                {"unusual", unusual_collectives},
                {"modes", modes},
                {"polls", polls},
                {"background", background},
                {"window", window}};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    in = calloc((size_t)size * LONG, sizeof *in);
    out = calloc((size_t)size * LONG, sizeof *out);
    for (int argument = 1; argument < argc && size <= MOST_RANKS; argument++)
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
            if (strcmp(argv[argument], ways[i].name) == 0)
                ways[i].run();
    return MPI_Finalize();
}
