// usage: pointers [crash|constant|deadlock]   Every kind of address that the loader stores,
// in a program with large globals. Each macro below adds something that images cannot have.
#define _GNU_SOURCE
#include "way.h"

#include <dlfcn.h>
#include <maquette.h>
#include <string.h>

#ifndef INTS
#define INTS (1 << 18)
#endif

static int grid[INTS];
static int table[4096] = {[5] = 55, [4095] = 77};
static _Thread_local int thread_local_number = 7;
static int constructed, handled;

static int read_grid(void)
{
    return grid[1];
}

static int *volatile inside = &grid[1];
static int *volatile beyond = &grid[INTS];
static int *volatile nowhere;
static int (*const constant_function)(void) = read_grid;
static size_t (*volatile library_function)(const char *) = strlen;
static volatile struct __attribute__((packed)) {
    char first;
    int *unaligned;
} packed = {1, &table[5]};

#ifdef THREAD_LOCAL_POINTER
static _Thread_local int *volatile own_pointer = &grid[1];
#else
#define own_pointer inside
#endif

#ifdef WRAPPER
int MPI_Barrier(MPI_Comm comm)
{
    return PMPI_Barrier(comm);
}
#endif

__attribute__((target_clones("avx2", "default"))) static int chosen_at_load(void)
{
    return grid[1];
}

__attribute__((constructor)) static void construct(void)
{
    constructed++;
}

static void handle_exit(void)
{
    handled++;
}

__attribute__((destructor)) static void destruct(void)
{
    if (grid[1] == 1)
        printf("handled %d\n", handled);
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI's signature
static void add_in_own_globals(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)count, (void)type;
    CHECK(grid[1] == world_rank() + 1);
    *(int *)inout += *(int *)in;
}

__attribute__((noinline)) static void go_wrong(const char *how, int rank)
{
    if (strcmp(how, "crash") == 0 && rank == 2)
        *nowhere = 1; // crash
    if (strcmp(how, "constant") == 0 && rank == 2)
        *(void *volatile *)&constant_function = NULL; // constant
    if (strcmp(how, "deadlock") == 0) {
        MPI_Send(grid, 1, MPI_INT, 0, 1, MPI_COMM_WORLD);
        MPI_Recv(grid, 1, MPI_INT, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // deadlock
    }
    meet();
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    int size = world_size();
    CHECK(constructed == 1 && table[5] == 55 && table[4095] == 77 && thread_local_number == 7);
    for (int i = 0; i < INTS; i += size < 100 ? 1 : INTS)
        CHECK(grid[i]++ == 0);
    atexit(handle_exit);
    *inside = rank + 1;
    *packed.unaligned = thread_local_number = rank;
    go_wrong(argc > 1 ? argv[1] : "", rank); // caller
#ifdef SHARES
    CHECK(SMPI_SHARED_CALL(malloc, "key", 1));
#endif
#ifdef LOOKS_UP
    CHECK(dlsym(RTLD_NEXT, "MPI_Barrier"));
#endif

    MPI_Sendrecv(inside, 1, MPI_INT, (rank + 1) % size, 0, beyond - 1, 1, MPI_INT, MPI_ANY_SOURCE,
                 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(grid[INTS - 1] == (rank + size - 1) % size + 1 && own_pointer == &grid[1]);
    CHECK((*(int (*const volatile *)(void)) & constant_function)() == rank + 1 &&
          chosen_at_load() == rank + 1);
    CHECK(table[5] == rank && thread_local_number == rank && library_function("four") == 4);
    int seen = 0;
#ifdef _OPENMP
#pragma omp parallel
#endif
    seen = grid[1];
    CHECK(seen == rank + 1);

    MPI_Op op = MPI_OP_NULL;
    MPI_Op_create(add_in_own_globals, 1, &op);
    MPI_Allreduce(&grid[1], &grid[2], 1, MPI_INT, op, MPI_COMM_WORLD);
    CHECK(grid[2] == size * (size + 1) / 2);
    print_way(grid);
    return MPI_Finalize();
}
