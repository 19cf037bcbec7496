// usage: large_studies CASE
// What maquette.h offers. A case prints "ok", or is expected to end the run.
#include "check.h"

#include <simgrid/engine.h>
#include <string.h>

enum { MEGABYTE = 1 << 20 };
static const size_t gigabyte = (size_t)1 << 30;

static int rank;

static long count_lines(const char *path)
{
    FILE *file = fopen(path, "r");
    CHECK(file);
    long lines = 0;
    for (int c = 0; (c = getc(file)) != EOF;)
        lines += c == '\n';
    fclose(file);
    return lines;
}

// Whether a write shows further on in the block.
static int is_folded(volatile char *block, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += 4096)
        block[at] = 0;
    block[0] = 1;
    for (size_t at = 4096; at < bytes; at += 4096)
        if (block[at])
            return 1;
    return 0;
}

static void pass_on(const void *out, void *in, size_t bytes)
{
    int size = world_size();
    MPI_Sendrecv_c(out, (MPI_Count)bytes, MPI_BYTE, (rank + 1) % size, 0, in, (MPI_Count)bytes,
                   MPI_BYTE, (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// Were the messages copied, they would take many minutes.
static void gigabytes(void)
{
    const size_t ranges[] = {100, gigabyte - 100};
    char *whole = SMPI_SHARED_MALLOC(gigabyte);
    char *other = SMPI_SHARED_MALLOC(gigabyte);
    char *part = SMPI_PARTIAL_SHARED_MALLOC(gigabyte, ranges, 1);
    CHECK(whole && other && part && whole != other);
    whole[gigabyte - 1] = part[gigabyte / 2] = 1;
    double start = MPI_Wtime();
    pass_on(whole, other, gigabyte);
    if (rank == 0)
        printf("time %.12g\nmappings %ld\n", MPI_Wtime() - start, count_lines("/proc/self/maps"));
    pass_on(part, whole, gigabyte);
    SMPI_SHARED_FREE(part);
    SMPI_SHARED_FREE(other);
    CHECK(SMPI_SHARED_MALLOC(gigabyte - 1) == other);
}

static long peak_megabytes(void)
{
    char line[256];
    long kilobytes = 0;
    FILE *file = fopen("/proc/self/status", "r");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0)
            kilobytes = strtol(line + strlen("VmHWM:"), NULL, 10);
    CHECK(kilobytes > 0 && fclose(file) == 0);
    return kilobytes / 1024;
}

enum { SHARED_DOUBLES = 16 * MEGABYTE };

// One real copy of a buffer, in whatever way MPI keeps it, would take 128 MiB.
static void check_nothing_is_kept(void)
{
    meet();
    CHECK(peak_megabytes() < 64);
}

static void reductions(void)
{
    double *out = SMPI_SHARED_MALLOC(SHARED_DOUBLES * sizeof *out);
    double *in = SMPI_SHARED_MALLOC(SHARED_DOUBLES * sizeof *in);
    MPI_Comm all = MPI_COMM_WORLD;
    MPI_Reduce(out, rank == 1 ? in : NULL, SHARED_DOUBLES, MPI_DOUBLE, MPI_MAX, 1, all);
    MPI_Allreduce(out, in, SHARED_DOUBLES, MPI_DOUBLE, MPI_MAX, all);
    MPI_Reduce_scatter_block(out, in, SHARED_DOUBLES / world_size(), MPI_DOUBLE, MPI_MAX, all);
    MPI_Scan(out, in, SHARED_DOUBLES, MPI_DOUBLE, MPI_MAX, all);
    MPI_Exscan(out, in, SHARED_DOUBLES, MPI_DOUBLE, MPI_MAX, all);
    check_nothing_is_kept();
}

// Sends and puts that return at once.
static void detached(void)
{
    enum { PIECE = 4096, PIECES = SHARED_DOUBLES / PIECE };
    double *out = SMPI_SHARED_MALLOC(PIECE * sizeof *out);
    static double in[PIECE] = {[PIECE - 1] = 5};
    MPI_Win win = MPI_WIN_NULL;
    MPI_Win_create(in, sizeof in, sizeof *in, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_fence(0, win);
    for (int i = 0; i < PIECES; i++) {
        MPI_Send(out, PIECE, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
        MPI_Put(out, PIECE, MPI_DOUBLE, 1 - rank, 0, PIECE, MPI_DOUBLE, win);
    }
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
    for (int i = 0; i < PIECES; i++)
        MPI_Recv(in, PIECE, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(in[PIECE - 1] == 5);
    check_nothing_is_kept();
}

static void partial(void)
{
    enum { BYTES = 8 * MEGABYTE };
    const size_t out_ranges[] = {10, 20, 8192, BYTES - 10};
    const size_t in_ranges[] = {15, 30};
    char *out = SMPI_PARTIAL_SHARED_MALLOC(BYTES, out_ranges, 2);
    char *in = SMPI_PARTIAL_SHARED_MALLOC(BYTES, in_ranges, 1);
    CHECK(is_folded(out + 8192, BYTES - 8192) && !is_folded(in, BYTES));
    memset(out, 'a' + rank, BYTES);
    memset(in, '-', BYTES);
    for (size_t bytes = 100; bytes <= BYTES; bytes = bytes == 100 ? BYTES : bytes + 1) {
        pass_on(out, in, bytes);
        int sent = 'a' + (rank + world_size() - 1) % world_size();
        CHECK(in[9] == sent && in[20] == '-' && in[29] == '-' && in[30] == sent && in[99] == sent);
    }
    CHECK(in[10] == '-' && in[8191] == in[0] && in[8192] == '-' && in[BYTES - 10] == in[0]);
}

static void local(void)
{
    char *table = SMPI_SHARED_MALLOC((size_t)4 * MEGABYTE);
    char *other = SMPI_SHARED_MALLOC((size_t)4 * MEGABYTE);
    CHECK(rank > 0 || !is_folded(table, (size_t)4 * MEGABYTE));
    meet();
    table[rank] = 'x';
    meet();
    CHECK(table[(rank + 1) % world_size()] == 'x' && other[rank] == 0);
    SMPI_SHARED_FREE(table);
}

static void unshared(void)
{
    char *block = SMPI_SHARED_MALLOC((size_t)4 * MEGABYTE);
    CHECK(!is_folded(block, (size_t)4 * MEGABYTE));
    SMPI_SHARED_FREE(block);
}

// With a threshold of 4 MiB.
static void automatic(void)
{
    const size_t bytes = (size_t)4 * MEGABYTE;
    void *(*volatile allocate)(size_t) = malloc;
    void (*volatile release)(void *) = free;
    char *blocks[] = {allocate(bytes), calloc(2, bytes / 2), malloc(bytes - 1)};
    CHECK(is_folded(blocks[0], bytes) && is_folded(blocks[1], bytes));
    CHECK(!is_folded(blocks[2], bytes - 1));
    for (int i = 0; i < 3; i++) {
        char *grown = realloc(blocks[i], 2 * bytes);
        CHECK(grown && is_folded(grown, 2 * bytes) == (i < 2));
        release(grown);
    }
}

static void *make_table(int maker)
{
    int *table = malloc(sizeof *table);
    *table = maker;
    return table;
}

static void calls(void)
{
    smpi_process_set_user_data(&rank + rank);
    if (rank == 0)
        smpi_execute_benched(1);
    int *first = SMPI_SHARED_CALL(make_table, "first", rank);
    int *own = SMPI_SHARED_CALL(make_table, rank ? "others" : "zero", rank);
    CHECK(*first == 1 && *own == (rank > 0) && smpi_process_get_user_data() == &rank + rank);

    double start = simgrid_get_clock();
    SMPI_SAMPLE_FLOPS(2e9)
    {
        CHECK(0);
    }
    double taken = simgrid_get_clock() - start;
    CHECK(taken > 2 - 1e-12 && taken < 2 + 1e-12);
}

static void work(void)
{
    for (volatile int i = 0; i < 200000; i++) {
    }
}

static int leave_early(void)
{
    SMPI_SAMPLE_LOCAL(int i = 0, i < 10, i++, 10, -1)
    {
        if (i == 2)
            return i;
    }
    return -1;
}

// Real times vary, so only their ratios to one and the same sample are checked.
static void samples(void)
{
    int runs = 0;
    int i = 0;
    double taken[3];
    for (int visit = 0; visit < 3; visit++) {
        double start = simgrid_get_clock();
        SMPI_SAMPLE_LOCAL(i = 0, i < 1000 * (visit + 1), i++, 3, -1)
        {
            work();
            runs++;
        }
        taken[visit] = simgrid_get_clock() - start;
    }
    CHECK(runs == 3 && i == 3000 && taken[0] > 0);
    for (int visit = 1; visit < 3; visit++) {
        double ratio = taken[visit] / taken[0] / (visit + 1);
        CHECK(ratio > 0.999 && ratio < 1.001);
    }

    runs = 0;
    for (int visit = 0; visit < 4; visit++)
        SMPI_SAMPLE_GLOBAL_TAG(i = 0, i < 100, i++, 5, -1, visit % 2 ? "odd" : "even") runs++;
    MPI_Allreduce(MPI_IN_PLACE, &runs, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(runs == 10);

    // Two times that are above 0 deviate by less than their mean.
    runs = 0;
    SMPI_SAMPLE_LOCAL(i = 0, i < 100, i++, 50, 1.5) runs++, work();
    SMPI_SAMPLE_LOCAL(i = 0, i < 100, i++, 0, -1) runs += 10;
    CHECK(runs == 12 && leave_early() == 2);
}

static void pause_measurement(void)
{
    smpi_bench_end();
    double start = simgrid_get_clock();
    work();
    MPI_Barrier(MPI_COMM_SELF);
    work();
    CHECK(simgrid_get_clock() == start);
    smpi_bench_begin();
    work();
    CHECK(simgrid_get_clock() > start);
}

static void sampled_barrier(void)
{
    SMPI_SAMPLE_LOCAL(int i = 0, i < 10, i++, 2, -1) meet();
}

static void bad_ranges(void)
{
    SMPI_PARTIAL_SHARED_MALLOC(100, ((size_t[]){50, 40}), 1);
}

static void double_free(void)
{
    void *block = SMPI_SHARED_MALLOC(100);
    SMPI_SHARED_FREE(block);
    SMPI_SHARED_FREE(block);
}

int main(int argc, char **argv)
{
#define CASE(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {CASE(gigabytes),  CASE(reductions),        CASE(detached),        CASE(partial),
                 CASE(local),      CASE(unshared),          CASE(automatic),       CASE(calls),
                 CASE(samples),    CASE(pause_measurement), CASE(sampled_barrier), CASE(bad_ranges),
                 CASE(double_free)};
    MPI_Init(&argc, &argv);
    rank = world_rank();
    size_t i = 0;
    while (strcmp(argv[1], cases[i].name) != 0)
        CHECK(++i < sizeof cases / sizeof *cases);
    cases[i].run();
    return finish();
}
