// usage: failures HOW   Every rank prints, with no end of line; then rank 1 fails in that way.
#include "check.h"
#include <assert.h>
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static int *volatile nowhere;

// NOLINTNEXTLINE(misc-no-recursion)
static int recurse(int depth)
{
    volatile char frame[20000] = {(char)depth};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void *linger(void *unused)
{
    pause();
    return unused;
}

static void free_twice(void)
{
    void *volatile block = malloc(1);
    free(block);
    free(block); // NOLINT(clang-analyzer-unix.Malloc)
}

static void go_wrong(const char *how)
{
    pthread_t thread;
    int value = 0;
    if (strcmp(how, "recv") == 0)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (strcmp(how, "probe") == 0)
        MPI_Probe(0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (strncmp(how, "abort", 5) == 0)
        MPI_Abort(MPI_COMM_WORLD, (int)strtol(how + 5, NULL, 10));
    if (strcmp(how, "segv") == 0)
        *nowhere = 1; // segv
    if (strcmp(how, "jump") == 0)
        ((void (*)(void))nowhere)(); // jump
    if (strcmp(how, "bad-buffer") == 0)
        MPI_Send(nowhere + 4, 1, MPI_INT, 0, 0, MPI_COMM_WORLD); // bad-buffer
    if (strcmp(how, "divide") == 0)
        exit(getpid() / (int)(intptr_t)nowhere); // NOLINT(clang-analyzer-core.DivideZero)
    if (strcmp(how, "assert") == 0)
        assert(nowhere); // assert
    if (strcmp(how, "free") == 0)
        free_twice();
    if (strcmp(how, "raise") == 0)
        abort();
    if (strcmp(how, "overflow") == 0)
        exit(recurse(0));
    if (strncmp(how, "exit", 4) == 0)
        exit(7); // exit
    if (strcmp(how, "pipe") == 0)
        raise(SIGPIPE);
    if (strcmp(how, "exec") == 0)
        execlp("true", "true", (char *)NULL);
    if (strcmp(how, "errx") == 0)
        errx(9, "gives up");
    if (strcmp(how, "thread") == 0)
        pthread_create(&thread, NULL, linger, NULL);
    if (strcmp(how, "rank") == 0)
        MPI_Send(&value, 1, MPI_INT, 99, 0, MPI_COMM_WORLD); // rank
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 2);
    int rank = world_rank();
    printf("rank %d was here", rank);
    meet();
    if (rank == 1) {
        usleep(1000);
        go_wrong(argv[1]);
    }
    for (int flag = 0; !flag && strcmp(argv[1], "exit-polled") == 0;)
        MPI_Iprobe(1, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
    while (strcmp(argv[1], "exit-slept") == 0)
        sleep(1);
    meet();
    MPI_Finalize();
    if (strcmp(argv[1], "pthread_exit") == 0)
        pthread_exit(NULL);
    return rank == 1 && strcmp(argv[1], "return") == 0 ? 256 : 0;
}
