// usage: memory_errors HOW   Rank 1 makes the error. The comments name lines for the reports.
#include "check.h"
#include <setjmp.h>
#include <string.h>
#include <unistd.h>

static int small[4];
static char *volatile kept;
#ifdef LARGE
static char large[LARGE];
#endif

static void jump_out(jmp_buf back)
{
    volatile char frame[256];
    frame[0] = 1;
    MPI_Barrier(MPI_COMM_WORLD);
    longjmp(back, frame[0]);
}

// What a checker could take for errors: swaps, switches, reused stacks, and blocks that only a
// swapped-out global or an ended rank's stack points to.
static void be_right(int rank)
{
    kept = malloc(8);
    jmp_buf back;
    if (!setjmp(back))
        jump_out(back);
    for (int turn = 0; turn < 3; turn++) {
        MPI_Request request;
        small[0] = rank;
#ifdef LARGE
        memset(large, rank, sizeof large);
#endif
        MPI_Iallreduce(MPI_IN_PLACE, small, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD, &request);
        for (int is_done = 0; !is_done;)
            MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
        CHECK(small[0] == world_size() - 1);
#ifdef LARGE
        CHECK(large[sizeof large - 1] == rank);
#endif
    }
    // Enough polls for their state, with its unset bytes, to be looked at.
    for (int polls = 0, flag = 0; rank == 0 && polls < 10000; polls++)
        MPI_Iprobe(1, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
}

static void go_wrong(const char *how, int index)
{
    int local[4] = {0};
    int *block = malloc(sizeof local);
    usleep(1000); // the other ranks have ended by then
    if (strcmp(how, "heap") == 0)
        block[index] = 1; // heap
    if (strcmp(how, "global") == 0)
        small[index] = 1; // global
    if (strcmp(how, "stack") == 0)
        local[index] = local[0]; // stack
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
    if (strcmp(how, "unset") == 0 && block[0] == 1) // unset
        puts("one");
    if (strcmp(how, "leak") == 0)
        for (int i = 0; i < 10; i++)
            kept = malloc(100); // leak
    if (strcmp(how, "deadlock") == 0)
        MPI_Barrier(MPI_COMM_WORLD);
    free(block);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    printf("rank %d was here\n", rank);
    be_right(rank);
    if (rank == 1)
        go_wrong(argv[1], argc + 2);
    MPI_Finalize();
    char *volatile on_stack = malloc(8);
    exit(on_stack == NULL);
}
