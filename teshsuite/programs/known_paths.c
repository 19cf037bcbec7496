/* Runs whose critical path is known by construction. The argument names one. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* With its envelope, a long message is 10 MB, and a short one 50 kB. */
enum { LONG = 10000000 - 16, SHORT = 50000 - 16 };

static int rank, size;
static char *buffer;

static void send(int bytes, int target)
{
    MPI_Send(buffer, bytes, MPI_BYTE, target, 0, MPI_COMM_WORLD); // the send
}

static void receive(int source)
{
    MPI_Recv(buffer, LONG, MPI_BYTE, source, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void relay(void)
{
    if (rank == 0) {
        smpi_execute_flops(1e9);
        send(LONG, 1);
    } else if (rank == 1) {
        receive(0);
        smpi_execute_flops(2e9); // the long computation
    } else {
        smpi_execute_flops(2.5e9);
    }
}

static void incast(void)
{
    if (rank > 0) {
        send(LONG, 0);
        return;
    }
    MPI_Request *requests = calloc((size_t)size, sizeof *requests);
    char *buffers = calloc((size_t)size, LONG);
    for (int peer = 1; peer < size; peer++)
        MPI_Irecv(buffers + (size_t)peer * LONG, LONG, MPI_BYTE, peer, 0, MPI_COMM_WORLD,
                  &requests[peer - 1]);
    MPI_Waitall(size - 1, requests, MPI_STATUSES_IGNORE);
    free(buffers);
    free(requests);
}

static void pingpong(void)
{
    for (int turn = 0; turn < 1000; turn++) {
        if (rank == turn % 2)
            send(0, 1 - rank);
        else
            receive(1 - rank);
    }
}

static void stream(void)
{
    for (int message = 0; message < 100; message++) {
        if (rank == 0)
            send(SHORT, 1);
        else
            receive(0);
    }
}

static void overlap(double flops)
{
    MPI_Request request;
    MPI_Ibcast(buffer, LONG, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    smpi_execute_flops(flops);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void hidden(void)
{
    overlap(1e8);
}

static void exposed(void)
{
    overlap(1e6);
}

static void polling(void)
{
    if (rank == 0) {
        sleep(1);
        send(LONG, 1);
        return;
    }
    MPI_Request request;
    MPI_Irecv(buffer, LONG, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
    for (int is_done = 0; !is_done;)
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
}

static void dozing(void)
{
    smpi_execute_flops(1e9);
    sleep(3);
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI sets the signature
static void slow_reduction(void *in, void *inout, int *count, MPI_Datatype *type)
{
    MPI_Reduce_local(in, inout, *count, *type, MPI_SUM);
    if (*count > 1)
        abort(); // the crash
    double start = MPI_Wtime();
    smpi_execute_flops(1e9);
    sleep(2);
    printf("reduction %.6f\n", MPI_Wtime() - start);
}

/* The reduction runs while its rank sleeps. */
static void reduce_behind(int count)
{
    MPI_Op op;
    MPI_Request request;
    MPI_Op_create(slow_reduction, 1, &op);
    MPI_Iallreduce(MPI_IN_PLACE, buffer, count, MPI_DOUBLE, op, MPI_COMM_WORLD, &request);
    sleep(1);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Op_free(&op);
}

static void behind(void)
{
    reduce_behind(1);
}

static void crash_behind(void)
{
    reduce_behind(2);
}

static void locking(void)
{
    MPI_Win window;
    MPI_Win_create(buffer, LONG, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    if (rank == 0) {
        MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, window);
        MPI_Put(buffer, 1, MPI_BYTE, 1, 0, 1, MPI_BYTE, window);
        MPI_Win_unlock(1, window);
    }
    MPI_Win_free(&window);
}

static void endless(void)
{
    for (int is_there = 0; !is_there;) {
        MPI_Iprobe(0, 1, MPI_COMM_WORLD, &is_there, MPI_STATUS_IGNORE);
        MPI_Iprobe(0, 2, MPI_COMM_WORLD, &is_there, MPI_STATUS_IGNORE);
    }
}

static void put(void)
{
    MPI_Win window;
    MPI_Win_create(buffer, LONG, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, window);
    if (rank == 0) {
        MPI_Put(buffer, LONG, MPI_BYTE, 1, 0, LONG, MPI_BYTE, window);
        MPI_Win_flush(1, window);
    }
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}

/* Real time passes, and the simulation stays at one second. */
static void stalled(void)
{
    smpi_execute_flops(1e9);
    getchar();
}

static void straggler(void)
{
    for (int round = 0; round < 10; round++) {
        smpi_execute_flops(rank == round % size ? 3e8 : 1e8);
        MPI_Allreduce(MPI_IN_PLACE, buffer, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
}

/* After one second, with a message on its way that nobody receives. */
static void fail_by(const char *how)
{
    if (rank == 1)
        receive(1);
    smpi_execute_flops(1e9);
    send(1, 1);
    if (strcmp(how, "abort") == 0)
        MPI_Abort(MPI_COMM_WORLD, 5);
    if (strcmp(how, "deadlock") != 0)
        raise(strcmp(how, "crash") == 0 ? SIGSEGV : SIGTERM);
    receive(1);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } runs[] = {{"relay", relay},     {"incast", incast},       {"pingpong", pingpong},
                {"stream", stream},   {"hidden", hidden},       {"exposed", exposed},
                {"polling", polling}, {"straggler", straggler}, {"endless", endless},
                {"put", put},         {"stalled", stalled},     {"dozing", dozing},
                {"locking", locking}, {"behind", behind},       {"crash_behind", crash_behind}};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    buffer = calloc(strcmp(argv[1], "straggler") == 0 ? sizeof(double) : LONG, 1);
    if (strcmp(argv[1], "fail") == 0)
        fail_by(argv[2]);
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++)
        if (strcmp(argv[1], runs[i].name) == 0)
            runs[i].run();
    free(buffer);
    return MPI_Finalize();
}
