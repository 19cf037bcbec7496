// usage: one_sided PATTERN ROUNDS BYTES
// Each rank reaches the next one's window, or rank 0 alone does with a pattern that ends in
// "-alone". With "-crowd", all reach rank 1's. Prints the simulated time that rank 0 took, or for
// "flag" rank 1.
#include "check.h"

#include <string.h>

static int rank, next, bytes;
static char *memory, *buffer;
static MPI_Win win;
static MPI_Group origins, targets;

static void put(void)
{
    MPI_Put(buffer, bytes, MPI_BYTE, next, 0, bytes, MPI_BYTE, win);
}

static void get(void)
{
    MPI_Get(buffer, bytes, MPI_BYTE, next, 0, bytes, MPI_BYTE, win);
}

static void fence_round(void)
{
    put();
    MPI_Win_fence(0, win);
}

static void group_round(void)
{
    MPI_Win_post(origins, 0, win);
    MPI_Win_start(targets, 0, win);
    put();
    MPI_Win_complete(win);
    MPI_Win_wait(win);
}

static void lock_round(void)
{
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, next, 0, win);
    put();
    MPI_Win_unlock(next, win);
}

static void put_round(void)
{
    put();
    MPI_Win_flush(next, win);
}

static void local_round(void)
{
    put();
    MPI_Win_flush_local(next, win);
}

static void get_round(void)
{
    get();
    MPI_Win_flush(next, win);
}

static void add_round(void)
{
    MPI_Fetch_and_op(&(long){1}, buffer, MPI_LONG, next, 0, MPI_SUM, win);
    MPI_Win_flush(next, win);
}

static void flag_round(void)
{
    if (rank == 0) {
        smpi_execute_benched(10);
        put_round();
    }
    while (rank == 1 && !*(volatile char *)memory)
        MPI_Win_sync(win);
}

static const struct pattern {
    const char *name;
    void (*round)(void);
    int locks_all;
} patterns[] = {{"fence", fence_round, 0}, {"group", group_round, 0},
                {"lock", lock_round, 0},   {"put", put_round, 1},
                {"local", local_round, 1}, {"get", get_round, 1},
                {"add", add_round, 1},     {"flag", flag_round, 1},
                {"burst", put, 1},         {NULL, NULL, 0}};

static MPI_Group group_of(int member)
{
    MPI_Group world = MPI_GROUP_NULL;
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_incl(world, 1, &member, &group);
    return group;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 4);
    const struct pattern *pattern = patterns;
    while (pattern->name && strncmp(argv[1], pattern->name, strlen(pattern->name)) != 0)
        pattern++;
    long rounds = strtol(argv[2], NULL, 10);
    bytes = (int)strtol(argv[3], NULL, 10);
    CHECK(pattern->name && bytes >= (int)sizeof(long));
    rank = world_rank();
    long origins_of_one = strstr(argv[1], "-crowd") ? world_size() : 1;
    next = origins_of_one > 1 ? 1 : (rank + 1) % world_size();
    memory = calloc(2, (size_t)bytes);
    buffer = memset(memory + bytes, 1, (size_t)bytes);
    if (pattern->round == group_round) {
        origins = group_of((rank + world_size() - 1) % world_size());
        targets = group_of(next);
    }

    MPI_Win_create(memory, bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    if (pattern->round == fence_round)
        MPI_Win_fence(0, win);
    if (pattern->locks_all)
        MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
    double start = MPI_Wtime();
    if (rank > 0 && strstr(argv[1], "-alone"))
        smpi_execute_benched(1); // keeps off the network
    else
        for (long i = 0; i < rounds; i++)
            pattern->round();
    if (rank == (pattern->round == flag_round))
        printf("time %.12g\n", MPI_Wtime() - start);
    if (pattern->locks_all)
        MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    if (rank == 1 && pattern->round != get_round)
        CHECK(pattern->round == add_round ? *(long *)memory == rounds * origins_of_one
                                          : memory[bytes - 1] == 1);
    free(memory);
    return MPI_Finalize();
}
