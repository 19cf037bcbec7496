/* One collective call, and the result that the standard wants of it, worked out without messages.
 */
#pragma once

#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    EXSCAN,
    GATHERV,
    SCATTERV,
    ALLTOALLW
};
static const char *const operation_names[] = {
    "allgather", "allgatherv", "allreduce", "alltoall",       "alltoallv", "barrier",
    "bcast",     "gather",     "reduce",    "reduce_scatter", "scatter",   "scan",
    "exscan",    "gatherv",    "scatterv",  "alltoallw"};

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
    MPI_Comm comm;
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

static bool is_among(const Run *run, unsigned operations)
{
    return operations >> run->operation & 1;
}

enum {
    UNEVEN_ALLTOALLS = 1 << ALLTOALLV | 1 << ALLTOALLW,
    GATHERS = 1 << GATHER | 1 << GATHERV,
    SCATTERS = 1 << SCATTER | 1 << SCATTERV,
    WITH_HOLES = UNEVEN_ALLTOALLS | 1 << ALLGATHERV | 1 << GATHERV | 1 << SCATTERV,
    WITH_ONE_BLOCK =
        1 << BCAST | 1 << REDUCE | 1 << ALLREDUCE | 1 << SCAN | 1 << EXSCAN | 1 << BARRIER,
};

static void allocate(Run *run, int bytes)
{
    int operation = run->operation;
    bool strided = run->has[STRIDED], holes = is_among(run, WITH_HOLES);
    bool uneven = run->has[UNEVEN] && (holes || operation == REDUCE_SCATTER);
    bool one_block = is_among(run, WITH_ONE_BLOCK);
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
        int halves =
            uneven ? (peer + 2 + (is_among(run, UNEVEN_ALLTOALLS) ? run->rank : 0)) % 3 : 2;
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
    bool rooted = is_among(run, GATHERS | SCATTERS | 1 << REDUCE);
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
    case GATHERV:
    case ALLGATHER:
    case ALLGATHERV:
        put(run, source, in_place(run) ? offsets[me] : 0, counts[me], 0, me, me);
        if (!is_among(run, GATHERS) || me == root)
            for (int peer = 0; peer <= last; peer++)
                put(run, expected, offsets[peer], counts[peer], 0, peer, peer);
        break;
    case SCATTER:
    case SCATTERV:
        if (me == root)
            for (int peer = 0; peer <= last; peer++)
                put(run, run->send, offsets[peer], counts[peer], peer, root, root);
        if (!in_place(run))
            put(run, expected, 0, counts[me], me, root, root);
        break;
    case ALLTOALL:
    case ALLTOALLV:
    case ALLTOALLW:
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

static int call_alltoallw(const Run *run, const void *send)
{
    int *places = (int *)poisoned(run->size, 0);
    MPI_Datatype *types = (MPI_Datatype *)calloc(run->size, sizeof(MPI_Datatype));
    for (int peer = 0; types && peer < run->size; peer++) {
        places[peer] = run->offsets[peer] * run->extent * (int)sizeof(unsigned);
        types[peer] = run->type;
    }
    int error = MPI_Alltoallw(send, run->counts, places, types, run->receive, run->counts, places,
                              types, run->comm);
    free(places);
    free(types);
    return error;
}

static int call(const Run *run)
{
    const void *send = in_place(run) ? MPI_IN_PLACE : run->send;
    void *receive = run->receive;
    const int count = run->count, root = run->root, *counts = run->counts, *offsets = run->offsets;
    MPI_Datatype type = run->type;
    MPI_Comm comm = run->comm;
    switch (run->operation) {
    case ALLGATHER:
        return MPI_Allgather(send, count, type, receive, count, type, comm);
    case ALLGATHERV:
        return MPI_Allgatherv(send, counts[run->rank], type, receive, counts, offsets, type, comm);
    case ALLREDUCE:
        return MPI_Allreduce(send, receive, count, type, run->op, comm);
    case ALLTOALL:
        return MPI_Alltoall(send, count, type, receive, count, type, comm);
    case ALLTOALLV:
        return MPI_Alltoallv(send, counts, offsets, type, receive, counts, offsets, type, comm);
    case ALLTOALLW:
        return call_alltoallw(run, send);
    case GATHERV:
        return MPI_Gatherv(send, counts[run->rank], type, receive, counts, offsets, type, root,
                           comm);
    case SCATTERV:
        return MPI_Scatterv(run->send, counts, offsets, type,
                            in_place(run) ? MPI_IN_PLACE : receive, counts[run->rank], type, root,
                            comm);
    case BARRIER:
        return MPI_Barrier(comm);
    case BCAST:
        return MPI_Bcast(receive, count, type, root, comm);
    case GATHER:
        return MPI_Gather(send, count, type, receive, count, type, root, comm);
    case REDUCE:
        return MPI_Reduce(send, receive, count, type, run->op, root, comm);
    case REDUCE_SCATTER:
        return MPI_Reduce_scatter(send, receive, counts, type, run->op, comm);
    case SCATTER:
        return MPI_Scatter(run->send, count, type, in_place(run) ? MPI_IN_PLACE : receive, count,
                           type, root, comm);
    case SCAN:
        return MPI_Scan(send, receive, count, type, run->op, comm);
    default:
        return MPI_Exscan(send, receive, count, type, run->op, comm);
    }
}

/* Compares every word that the standard defines, gaps and guards included. */
static bool is_right(const Run *run, double seconds)
{
    int operation = run->operation, me = run->rank;
    if (operation == BARRIER)
        return !run->has[LATE] || me == run->size - 1 || seconds > 0.5;
    if (is_among(run, GATHERS | 1 << REDUCE) && me != run->root)
        return true;
    if (operation == EXSCAN && me == 0)
        return true;
    size_t words = operation == REDUCE_SCATTER && in_place(run)
                       ? (size_t)run->counts[me] * run->extent
                       : run->words;
    return memcmp(run->receive, run->expected, words * sizeof *run->receive) == 0;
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

static int find(const char *const names[], int count, const char *text, size_t length)
{
    while (count-- > 0)
        if (strlen(names[count]) == length && strncmp(names[count], text, length) == 0)
            break;
    return count;
}

/* The words are those of a command line: a name, OP, BYTES and perhaps VARIANTS. */
static bool parse(Run *run, int *bytes, int argc, char *const *argv)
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
