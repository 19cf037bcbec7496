// ranks: 4
// The error classes of the calls on communicators, topologies and collectives.
#include "check.h"

#define EXPECT(error_class, call) CHECK(class_of(call) == (error_class))

static MPI_Comm made;
static int rank, in[8], out[8];

static int class_of(int code)
{
    int error_class = -1;
    MPI_Error_class(code, &error_class);
    return error_class;
}

static void check_sides(MPI_Comm world, MPI_Comm inter)
{
    MPI_Group group;
    MPI_Comm_group(world, &group);
    EXPECT(MPI_ERR_COMM, MPI_Comm_remote_size(world, in));
    EXPECT(MPI_ERR_COMM, MPI_Intercomm_merge(world, 0, &made));
    EXPECT(MPI_ERR_COMM, MPI_Comm_create_group(inter, group, 0, &made));
    EXPECT(MPI_ERR_GROUP, MPI_Comm_create_group(MPI_COMM_SELF, group, 0, &made));
    EXPECT(MPI_ERR_RANK, MPI_Intercomm_create(world, 4, world, 0, 0, &made));
    EXPECT(MPI_ERR_RANK, MPI_Intercomm_create(MPI_COMM_SELF, 0, world, rank, 0, &made));
    EXPECT(MPI_ERR_COMM, MPI_Scan(out, in, 1, MPI_INT, MPI_SUM, inter));
    EXPECT(MPI_ERR_BUFFER, MPI_Allreduce(MPI_IN_PLACE, in, 1, MPI_INT, MPI_SUM, inter));
    EXPECT(MPI_ERR_ROOT, MPI_Bcast(in, 1, MPI_INT, MPI_ROOT, world));
    int peers = rank == 0 ? 3 : 1;
    EXPECT(MPI_ERR_ROOT, MPI_Bcast(in, 1, MPI_INT, peers, inter));
    EXPECT(MPI_ERR_RANK, MPI_Send(out, 1, MPI_INT, peers, 0, inter));
    int counts[3] = {0}, zeros[3] = {0};
    counts[peers - 1] = -1;
    EXPECT(MPI_ERR_COUNT,
           MPI_Alltoallv(out, counts, zeros, MPI_INT, in, zeros, zeros, MPI_INT, inter));
}

static void check_topologies(MPI_Comm world)
{
    MPI_Comm grid;
    int zeros[2] = {0};
    EXPECT(MPI_ERR_DIMS, MPI_Dims_create(7, 2, (int[]){2, 0}));
    EXPECT(MPI_ERR_DIMS, MPI_Dims_create(4, 2, (int[]){-1, 0}));
    EXPECT(MPI_ERR_DIMS, MPI_Cart_create(world, -1, zeros, zeros, 0, &made));
    made = world;
    EXPECT(MPI_ERR_ARG, MPI_Cart_create(world, 2, (int[]){2, 3}, zeros, 0, &made));
    CHECK(made == MPI_COMM_NULL);
    EXPECT(MPI_ERR_DIMS, MPI_Cart_map(world, 2, (int[]){2, 3}, zeros, in));
    EXPECT(MPI_ERR_ARG, MPI_Graph_create(world, 5, out, out, 0, &made));
    EXPECT(MPI_ERR_ARG, MPI_Graph_create(world, 2, (int[]){1, 2}, (int[]){1, 9}, 0, &made));
    EXPECT(MPI_ERR_TOPOLOGY, MPI_Cartdim_get(world, in));
    EXPECT(MPI_ERR_TOPOLOGY, MPI_Neighbor_allgather(out, 1, MPI_INT, in, 1, MPI_INT, world));
    MPI_Cart_create(world, 2, (int[]){2, 2}, zeros, 0, &grid);
    EXPECT(MPI_ERR_TOPOLOGY, MPI_Graph_neighbors_count(grid, 0, in));
    EXPECT(MPI_ERR_RANK, MPI_Cart_coords(grid, 4, 2, in));
    EXPECT(MPI_ERR_ARG, MPI_Cart_coords(grid, 0, 1, in));
    EXPECT(MPI_ERR_ARG, MPI_Cart_rank(grid, (int[]){0, 2}, in));
    EXPECT(MPI_ERR_ARG, MPI_Cart_shift(grid, 2, 1, in, out));
}

static void check_aliases(MPI_Comm world)
{
    EXPECT(MPI_ERR_BUFFER, MPI_Allreduce(in, in, 1, MPI_INT, MPI_SUM, world));
    EXPECT(MPI_ERR_BUFFER, MPI_Exscan(in, in, 1, MPI_INT, MPI_SUM, world));
    EXPECT(MPI_ERR_BUFFER, MPI_Reduce_scatter_block(in, in, 1, MPI_INT, MPI_SUM, world));
    EXPECT(MPI_ERR_BUFFER, MPI_Allgather(&in[rank], 1, MPI_INT, in, 1, MPI_INT, world));
    EXPECT(MPI_ERR_BUFFER, MPI_Alltoall(in, 1, MPI_INT, in, 1, MPI_INT, world));
    EXPECT(MPI_ERR_BUFFER, MPI_Reduce_local(in, in, 1, MPI_INT, MPI_SUM));
    EXPECT(MPI_SUCCESS, MPI_Allreduce(in, in, 0, MPI_INT, MPI_SUM, world));
}

// Those that get the data second hand must learn of it too. A later call is not harmed.
static void check_broadcast_sizes(MPI_Comm world)
{
    MPI_Request request;
    EXPECT(rank == 0 ? MPI_SUCCESS : MPI_ERR_OTHER,
           MPI_Bcast(in, rank == 0 ? 1 : 2, MPI_INT, 0, world));
    CHECK((MPI_Bcast(in, rank == 3 ? 2 : 1, MPI_INT, 3, world) == MPI_SUCCESS) == (rank == 3));
    MPI_Ibcast(in, rank == 1 ? 1 : 2, MPI_INT, 1, world, &request);
    CHECK(MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_ERR_OTHER || rank == 1);
    EXPECT(MPI_SUCCESS, MPI_Bcast(in, 2, MPI_INT, 0, world));
}

static void check_limit(void)
{
    enum { LIMIT = 1 << 16 };
    MPI_Comm *copies = malloc(LIMIT * sizeof *copies);
    int count = 0;
    while (count < LIMIT && MPI_Comm_dup(MPI_COMM_SELF, &copies[count]) == MPI_SUCCESS)
        count++;
    CHECK(count > LIMIT - 10 && count < LIMIT && copies[count] == MPI_COMM_NULL);
    MPI_Request request;
    MPI_Comm_idup(MPI_COMM_SELF, &made, &request);
    EXPECT(MPI_ERR_OTHER, MPI_Wait(&request, MPI_STATUS_IGNORE));
    while (count > 0)
        MPI_Comm_free(&copies[--count]);
    EXPECT(MPI_SUCCESS, MPI_Comm_dup(MPI_COMM_SELF, &made));
    free(copies);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    rank = world_rank();
    MPI_Comm half, inter;
    MPI_Comm_split(MPI_COMM_WORLD, rank > 0, 0, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank == 0, 0, &inter);
    // The others never had a handler, and so use this one.
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    check_sides(MPI_COMM_WORLD, inter);
    check_topologies(MPI_COMM_WORLD);
    check_aliases(MPI_COMM_WORLD);
    check_broadcast_sizes(MPI_COMM_WORLD);
    if (rank == 0)
        check_limit();
    return finish();
}
