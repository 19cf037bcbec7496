// usage: creation CONSTRUCTOR
// Makes one object over all the ranks, after an allreduce. Prints what that costs the whole
// simulation: seconds of processor time, and bytes of peak memory for each rank.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int rank, size;
static MPI_Comm made = MPI_COMM_NULL, given = MPI_COMM_NULL;
static MPI_Win window = MPI_WIN_NULL;

static void make_dup(void)
{
    MPI_Comm_dup(MPI_COMM_WORLD, &made);
}

static void make_idup(void)
{
    MPI_Request request;
    MPI_Comm_idup(MPI_COMM_WORLD, &made, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
}

// Irregular colours and keys, so that no part is a strided run.
static void make_split(void)
{
    unsigned scrambled = (unsigned)rank * 2654435761U;
    MPI_Comm_split(MPI_COMM_WORLD, (int)(scrambled >> 26), (int)(scrambled >> 3 & 0xffff), &made);
}

static void make_split_type(void)
{
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made);
}

static MPI_Group all_but_the_last(void)
{
    MPI_Group world, part;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_excl(world, 1, (int[]){size - 1}, &part);
    MPI_Group_free(&world);
    return part;
}

static void make_create(void)
{
    MPI_Group group = all_but_the_last();
    MPI_Comm_create(MPI_COMM_WORLD, group, &made);
    MPI_Group_free(&group);
}

static void make_create_group(void)
{
    MPI_Group group = all_but_the_last();
    if (rank < size - 1)
        MPI_Comm_create_group(MPI_COMM_WORLD, group, 0, &made);
    MPI_Group_free(&group);
}

// Every operation on two groups, as each rank of a program would make them.
static void make_groups(void)
{
    MPI_Group world, most = all_but_the_last(), even, odd, both, all;
    int result = 0;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_range_excl(world, 1, (int[][3]){{1, size - 1, 2}}, &even);
    MPI_Group_difference(world, even, &odd);
    MPI_Group_intersection(odd, most, &both);
    MPI_Group_union(odd, even, &all);
    MPI_Group_compare(all, world, &result);
    MPI_Comm_create(MPI_COMM_WORLD, both, &made);
}

static void make_cart(void)
{
    int dims[3] = {0};
    MPI_Dims_create(size, 3, dims);
    MPI_Cart_create(MPI_COMM_WORLD, 3, dims, (int[]){1, 1, 0}, 0, &made);
}

static void make_cart_sub(void)
{
    MPI_Cart_sub(given, (int[]){1, 0, 1}, &made);
}

static void make_adjacent(void)
{
    int ring[] = {(rank + size - 1) % size, (rank + 1) % size};
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, ring, ring, 2, ring, ring, MPI_INFO_NULL, 0,
                                   &made);
}

static void make_dist_graph(void)
{
    int ring[] = {(rank + size - 1) % size, (rank + 1) % size};
    MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &rank, (int[]){2}, ring, ring, MPI_INFO_NULL, 0,
                          &made);
}

static void make_halves(void)
{
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &made);
}

static void make_intercomm(void)
{
    MPI_Intercomm_create(given, 0, MPI_COMM_WORLD, 1 - rank % 2, 0, &made);
}

static void make_merge(void)
{
    MPI_Intercomm_merge(given, rank % 2, &made);
}

static void make_win(void)
{
    MPI_Win_create(&rank, sizeof rank, sizeof rank, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
}

// Each step is given the communicator of the one before it. The last is measured.
static const struct constructor {
    const char *name;
    void (*steps[4])(void);
} constructors[] = {
    {"dup", {make_dup}},
    {"idup", {make_idup}},
    {"split", {make_split}},
    {"split_type", {make_split_type}},
    {"create", {make_create}},
    {"create_group", {make_create_group}},
    {"groups", {make_groups}},
    {"cart", {make_cart}},
    {"cart_sub", {make_cart, make_cart_sub}},
    {"adjacent", {make_adjacent}},
    {"dist_graph", {make_dist_graph}},
    {"intercomm", {make_halves, make_intercomm}},
    {"merge", {make_halves, make_intercomm, make_merge}},
    {"win", {make_win}},
    {NULL, {NULL}},
};

static double peak_bytes(void)
{
    char line[256];
    double kibibytes = -1;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            kibibytes = strtod(line + 6, NULL);
    if (status)
        fclose(status);
    return kibibytes * 1024;
}

// The clocks of the C library would give simulated time.
static double processor_seconds(void)
{
    struct timespec used;
    syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

struct usage {
    double seconds, bytes;
};

// At rank 0, while all the others wait.
static struct usage usage_so_far(void)
{
    struct usage usage = {0};
    int highest = 0;
    MPI_Reduce(&rank, &highest, 1, MPI_INT, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0)
        usage = (struct usage){processor_seconds(), peak_bytes()};
    MPI_Bcast(&highest, 1, MPI_INT, 0, MPI_COMM_WORLD);
    return usage;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const struct constructor *chosen = constructors;
    while (chosen->name && (argc != 2 || strcmp(chosen->name, argv[1]) != 0))
        chosen++;
    if (!chosen->name)
        return MPI_Abort(MPI_COMM_WORLD, 2);

    MPI_Allreduce(MPI_IN_PLACE, &size, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    int step = 0;
    for (; chosen->steps[step + 1]; step++) {
        chosen->steps[step]();
        given = made;
    }
    struct usage before = usage_so_far();
    chosen->steps[step]();
    struct usage after = usage_so_far();
    if (rank == 0)
        printf("%f %.0f\n", after.seconds - before.seconds, (after.bytes - before.bytes) / size);
    if (window != MPI_WIN_NULL)
        MPI_Win_free(&window);
    return MPI_Finalize();
}
