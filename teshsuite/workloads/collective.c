/* Runs one MPI collective once, checks it on every rank and prints how long the slowest rank took.
 *
 *   collective OP BYTES [VARIANT[,VARIANT...]]
 *
 * BYTES is the whole vector for bcast, reduce, allreduce, scan and exscan, and one rank's block for
 * the other operations. Exit status: 0 right, 1 wrong result, 2 bad usage.
 * No other collective is called and there is no mutable global. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef QUIET_SECONDS /* pause before reporting; must outlast the collective */
#define QUIET_SECONDS 2
#endif
#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

enum {
    ALLGATHER,
    ALLGATHERV,
    ALLREDUCE,
    ALLTOALL,
    ALLTOALLV,
    BARRIER,
    BCAST,
    GATHER,
    REDUCE,
    REDUCE_SCATTER,
    SCATTER,
    SCAN,
    EXSCAN
};
static const char *const operation_names[] = {
    "allgather", "allgatherv", "allreduce",      "alltoall", "alltoallv", "barrier", "bcast",
    "gather",    "reduce",     "reduce_scatter", "scatter",  "scan",      "exscan"};

enum {
    IN_PLACE,       /* MPI_IN_PLACE wherever the standard allows it */
    LAST_ROOT,      /* the last rank is the root */
    STRIDED,        /* an element is two words around a gap that must stay untouched */
    NONCOMMUTATIVE, /* a user operation whose result depends on rank order */
    ZERO,           /* count 0, whatever BYTES is */
    FEW,            /* count is half the number of ranks, whatever BYTES is */
    UNEVEN, /* blocks of 0, 1/2 or 1 times BYTES; the v operations leave holes between them */
    LATE,   /* the last rank arrives a second late: the only real check of a barrier */
    WARM,   /* an untimed call comes first, so one-off set-up costs are left out */
    VARIANTS
};
static const char *const variant_names[] = {
    "inplace", "lastroot", "strided", "noncommutative", "zero", "few", "uneven", "late", "warm"};

typedef struct {
    int operation, rank, size, root;
    bool has[VARIANTS];
    int count, extent; /* elements per block, words per element */
    MPI_Datatype type;
    MPI_Op op;
    int *counts, *offsets; /* of the blocks in a buffer that holds one block per rank */
    unsigned *send, *receive, *expected;
    size_t words; /* in each of the three buffers */
} Run;

/* Composes the maps x -> scale * x + shift (mod 65536), each packed as scale:shift. */
static unsigned compose(unsigned left, unsigned right)
{
    unsigned scale = (left >> 16) * (right >> 16), shift = (left >> 16) * (right & 0xffff) + left;
    return scale << 16 | (shift & 0xffff);
}

static unsigned combine(bool ordered, unsigned left, unsigned right)
{
    return ordered ? compose(left, right) : left + right;
}

static bool is_gap(int extent, int word)
{
    return word % extent == 1;
}

static void combine_all(bool ordered, const unsigned *in, unsigned *inout, int count,
                        MPI_Datatype type)
{
    int extent = type == MPI_UNSIGNED ? 1 : 3;
    for (int word = 0; word < count * extent; word++)
        if (!is_gap(extent, word))
            inout[word] = combine(ordered, in[word], inout[word]);
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature
static void user_sum(void *in, void *inout, int *count, MPI_Datatype *type)
{
    combine_all(false, in, inout, *count, *type);
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature
static void user_compose(void *in, void *inout, int *count, MPI_Datatype *type)
{
    combine_all(true, in, inout, *count, *type);
}

/* One word of a rank's input. The scale half is odd, so composing never loses information. */
static unsigned input(int rank, int block, int word)
{
    unsigned hash = ((rank + 1U) * 2654435761U ^ (block + 1U) * 40503U) + word * 2246822519U;
    return (hash ^ hash >> 15) * 3266489917U | 0x10000;
}

/* Stores, from element `offset` on, input block `block` reduced over ranks `first` to `last`. */
static void put(const Run *run, unsigned *buffer, int offset, int count, int block, int first,
                int last)
{
    for (int word = 0; word < count * run->extent; word++) {
        if (is_gap(run->extent, word))
            continue;
        unsigned value = input(first, block, word);
        for (int rank = first + 1; rank <= last; rank++)
            value = combine(run->has[NONCOMMUTATIVE], value, input(rank, block, word));
        buffer[(size_t)offset * run->extent + word] = value;
    }
}

static unsigned *poisoned(size_t words, unsigned poison)
{
    unsigned *buffer = calloc(words, sizeof *buffer);
    if (!buffer)
        exit(2);
    for (size_t word = 0; word < words; word++)
        buffer[word] = poison;
    return buffer;
}

static void allocate(Run *run, int bytes)
{
    int operation = run->operation;
    bool strided = run->has[STRIDED], holes = operation == ALLGATHERV || operation == ALLTOALLV;
    bool uneven = run->has[UNEVEN] && (holes || operation == REDUCE_SCATTER);
    bool one_block = operation == BCAST || operation == REDUCE || operation == ALLREDUCE ||
                     operation == SCAN || operation == EXSCAN || operation == BARRIER;
    run->root = run->has[LAST_ROOT] ? run->size - 1 : 0;
    run->extent = strided ? 3 : 1;
    run->count = run->has[ZERO] ? 0 : run->has[FEW] ? run->size / 2 : bytes / (strided ? 8 : 4);
    run->type = MPI_UNSIGNED;
    run->op = MPI_SUM;
    if (strided) {
        MPI_Type_vector(2, 1, 2, MPI_UNSIGNED, &run->type);
        MPI_Type_commit(&run->type);
    }
    if (run->has[NONCOMMUTATIVE])
        MPI_Op_create(user_compose, 0, &run->op);
    else if (strided)
        MPI_Op_create(user_sum, 1, &run->op);

    run->counts = (int *)poisoned(run->size, 0);
    run->offsets = (int *)poisoned(run->size, 0);
    int end = 0;
    for (int peer = 0; peer < run->size; peer++) {
        int halves = uneven ? (peer + 2 + (operation == ALLTOALLV ? run->rank : 0)) % 3 : 2;
        run->counts[peer] = run->count * halves / 2;
        run->offsets[peer] = end;
        end += run->counts[peer] + (uneven && holes);
    }
    run->words = (size_t)((one_block ? run->count : end) + 4) * run->extent; /* 4 guard elements */
    run->send = poisoned(run->words, 0xaaaa0000 + run->rank);
    run->receive = poisoned(run->words, 0xbbbb0000 + run->rank);
    run->expected = poisoned(run->words, 0xbbbb0000 + run->rank);
}

static bool in_place(const Run *run)
{
    bool rooted = run->operation == GATHER || run->operation == REDUCE || run->operation == SCATTER;
    return run->has[IN_PLACE] && (!rooted || run->rank == run->root);
}

/* Fills the input and works out, without communicating, what the receive buffer must hold after. */
static void prepare(Run *run)
{
    int me = run->rank, root = run->root, last = run->size - 1, count = run->count;
    const int *counts = run->counts, *offsets = run->offsets;
    unsigned *source = in_place(run) ? run->receive : run->send, *expected = run->expected;
    switch (run->operation) {
    case BCAST:
        if (me == root)
            put(run, run->receive, 0, count, 0, root, root);
        put(run, expected, 0, count, 0, root, root);
        break;
    case GATHER:
    case ALLGATHER:
    case ALLGATHERV:
        put(run, source, in_place(run) ? offsets[me] : 0, counts[me], 0, me, me);
        if (run->operation != GATHER || me == root)
            for (int peer = 0; peer <= last; peer++)
                put(run, expected, offsets[peer], counts[peer], 0, peer, peer);
        break;
    case SCATTER:
        if (me == root)
            for (int peer = 0; peer <= last; peer++)
                put(run, run->send, offsets[peer], count, peer, root, root);
        if (!in_place(run))
            put(run, expected, 0, count, me, root, root);
        break;
    case ALLTOALL:
    case ALLTOALLV:
        for (int peer = 0; peer <= last; peer++) {
            put(run, source, offsets[peer], counts[peer], peer, me, me);
            put(run, expected, offsets[peer], counts[peer], me, peer, peer);
        }
        break;
    case REDUCE_SCATTER:
        for (int peer = 0; peer <= last; peer++)
            put(run, source, offsets[peer], counts[peer], peer, me, me);
        put(run, expected, 0, counts[me], me, 0, last);
        break;
    case REDUCE:
    case ALLREDUCE:
    case SCAN:
    case EXSCAN:
        put(run, source, 0, count, 0, me, me);
        put(run, expected, 0, count, 0, 0,
            run->operation == SCAN     ? me
            : run->operation == EXSCAN ? me - 1
                                       : last);
        break;
    }
}

static int call(const Run *run)
{
    const void *send = in_place(run) ? MPI_IN_PLACE : run->send;
    void *receive = run->receive;
    const int count = run->count, root = run->root, *counts = run->counts, *offsets = run->offsets;
    MPI_Datatype type = run->type;
    MPI_Comm world = MPI_COMM_WORLD;
    switch (run->operation) {
    case ALLGATHER:
        return MPI_Allgather(send, count, type, receive, count, type, world);
    case ALLGATHERV:
        return MPI_Allgatherv(send, counts[run->rank], type, receive, counts, offsets, type, world);
    case ALLREDUCE:
        return MPI_Allreduce(send, receive, count, type, run->op, world);
    case ALLTOALL:
        return MPI_Alltoall(send, count, type, receive, count, type, world);
    case ALLTOALLV:
        return MPI_Alltoallv(send, counts, offsets, type, receive, counts, offsets, type, world);
    case BARRIER:
        return MPI_Barrier(world);
    case BCAST:
        return MPI_Bcast(receive, count, type, root, world);
    case GATHER:
        return MPI_Gather(send, count, type, receive, count, type, root, world);
    case REDUCE:
        return MPI_Reduce(send, receive, count, type, run->op, root, world);
    case REDUCE_SCATTER:
        return MPI_Reduce_scatter(send, receive, counts, type, run->op, world);
    case SCATTER:
        return MPI_Scatter(run->send, count, type, in_place(run) ? MPI_IN_PLACE : receive, count,
                           type, root, world);
    case SCAN:
        return MPI_Scan(send, receive, count, type, run->op, world);
    default:
        return MPI_Exscan(send, receive, count, type, run->op, world);
    }
}

/* Compares every word that the standard defines, gaps and guards included. */
static bool is_right(const Run *run, double seconds)
{
    int operation = run->operation, me = run->rank;
    if (operation == BARRIER)
        return !run->has[LATE] || me == run->size - 1 || seconds > 0.5;
    if ((operation == REDUCE || operation == GATHER) && me != run->root)
        return true;
    if (operation == EXSCAN && me == 0)
        return true;
    size_t words = operation == REDUCE_SCATTER && in_place(run)
                       ? (size_t)run->counts[me] * run->extent
                       : run->words;
    return memcmp(run->receive, run->expected, words * sizeof *run->receive) == 0;
}

/* Rank 0 collects and prints once the collective is long over. Returns false if a known rank is
 * wrong. */
static bool report(const Run *run, double seconds, bool right)
{
    double outcome[2] = {seconds, right};
    sleep(QUIET_SECONDS);
    if (!right)
        fprintf(stderr, "wrong result on rank %d\n", run->rank);
    if (run->rank != 0) {
        MPI_Send(outcome, 2, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
        return right;
    }
    for (int peer = 1; peer < run->size; peer++) {
        MPI_Recv(outcome, 2, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (outcome[0] > seconds)
            seconds = outcome[0];
        if (outcome[1] == 0)
            right = false;
    }
    printf("time %.9e\n", seconds);
    return right;
}

static void release(Run *run)
{
    if (run->type != MPI_UNSIGNED)
        MPI_Type_free(&run->type);
    if (run->op != MPI_SUM)
        MPI_Op_free(&run->op);
    free(run->counts);
    free(run->offsets);
    free(run->send);
    free(run->receive);
    free(run->expected);
}

/* Makes one untimed call, then waits for date 1 so that all ranks go on together. */
static void warm_up(Run *run, int bytes)
{
    allocate(run, bytes);
    prepare(run);
    call(run);
    release(run);
    double left = 1 - MPI_Wtime();
    if (left > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 0.999999999e9)}, NULL);
}

static int find(const char *const names[], int count, const char *text, size_t length)
{
    while (count-- > 0)
        if (strlen(names[count]) == length && strncmp(names[count], text, length) == 0)
            break;
    return count;
}

static bool parse(Run *run, int *bytes, int argc, char **argv)
{
    char extra;
    if (argc < 3 || argc > 4 || sscanf(argv[2], "%9d%c", bytes, &extra) != 1 || *bytes < 0)
        return false;
    for (const char *text = argc == 4 ? argv[3] : ""; *text; text += *text == ',') {
        size_t length = strcspn(text, ",");
        int variant = find(variant_names, VARIANTS, text, length);
        if (variant < 0)
            return false;
        run->has[variant] = true;
        text += length;
    }
    run->operation = find(operation_names, LENGTH(operation_names), argv[1], strlen(argv[1]));
    return run->operation >= 0;
}

int main(int argc, char **argv)
{
    Run run = {0};
    int bytes;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &run.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &run.size);
    if (!parse(&run, &bytes, argc, argv)) {
        if (run.rank == 0)
            fputs("usage: collective OP BYTES "
                  "[inplace,lastroot,strided,noncommutative,zero,few,uneven,late,warm]\n",
                  stderr);
        MPI_Finalize();
        return 2;
    }
    if (run.has[WARM])
        warm_up(&run, bytes);
    allocate(&run, bytes);
    prepare(&run);
    if (run.has[LATE] && run.rank == run.size - 1)
        sleep(1);

    double start = MPI_Wtime();
    int error = call(&run);
    double seconds = MPI_Wtime() - start;

    bool right = report(&run, seconds, error == MPI_SUCCESS && is_right(&run, seconds));
    release(&run);
    MPI_Finalize();
    return right ? 0 : 1;
}
