/* What a collective algorithm is written on. It is straight-line code for one rank, which blocks
 * wherever it waits; it knows nothing of the call that it serves. */
#pragma once

#include "smpi/colls/blocks.h"
#include "smpi/core/op.h"
#include "smpi/core/request.h"

enum coll_operation {
    COLL_ALLGATHER,
    COLL_ALLGATHERV,
    COLL_ALLREDUCE,
    COLL_ALLTOALL,
    COLL_ALLTOALLV,
    COLL_ALLTOALLW,
    COLL_BARRIER,
    COLL_BCAST,
    COLL_EXSCAN,
    COLL_GATHER,
    COLL_GATHERV,
    COLL_REDUCE,
    COLL_REDUCE_SCATTER,
    COLL_SCAN,
    COLL_SCATTER,
    COLL_SCATTERV,
    COLL_OPERATIONS
};

/* Sets of operations. */
#define OPERATION_BIT(operation) (1U << (operation))
#define ONLY(name) OPERATION_BIT(COLL_##name)
enum {
    ALLGATHERS = ONLY(ALLGATHER) | ONLY(ALLGATHERV),
    UNEVEN_ALLTOALLS = ONLY(ALLTOALLV) | ONLY(ALLTOALLW),
    ALLTOALLS = ONLY(ALLTOALL) | UNEVEN_ALLTOALLS,
    GATHERS = ONLY(GATHER) | ONLY(GATHERV),
    SCATTERS = ONLY(SCATTER) | ONLY(SCATTERV),
    REDUCTIONS = ONLY(ALLREDUCE) | ONLY(EXSCAN) | ONLY(REDUCE) | ONLY(REDUCE_SCATTER) | ONLY(SCAN),
    PRIVATE_SIZES = UNEVEN_ALLTOALLS | ONLY(GATHERV) | ONLY(SCATTERV), /* no rank knows them all */
};

/* A buffer that holds one vector is a repeating block. Bcast uses `receive` alone. Reduce_scatter's
 * `send` is a row.
 *
 * By the time an algorithm runs, MPI_IN_PLACE is gone, and a rank's own block has been copied for
 * the operations that only move data. A reduction's `send` may still be its `receive`. */
struct coll_args {
    struct blocks send, receive;
    const struct op *op;
    int root;
    bool in_place;
};

/* One rank's part in one collective call. */
struct coll_call {
    struct endpoint *endpoint;
    int tag, error;
    struct request **posted;
    size_t posted_count, posted_room;
    struct expected *first_expected, *last_expected;
    struct arena_list *scratch;
    /* If not null, what counts as configured for steps of the operation `own_operation`. */
    const struct choice *own;
    enum coll_operation own_operation;
    bool has_used_own;
};

/* The ranks that an algorithm runs on: a communicator, or a part of one. */
struct coll {
    struct coll_call *call;
    int rank, size;
    const int *members; /* their ranks in the communicator; null for the whole of it */
};

void coll_send(struct coll *coll, int peer, struct span data);
void coll_receive(struct coll *coll, int peer, struct span data);
/* Either peer may be MPI_PROC_NULL. */
void coll_exchange(struct coll *coll, int target, struct span out, int source, struct span in);
void coll_post_send(struct coll *coll, int peer, struct span data);
void coll_post_receive(struct coll *coll, int peer, struct span data);
/* For all that has been posted. */
void coll_wait(struct coll *coll);

/* Receives that are waited for one at a time, in the order of posting, and not by coll_wait(). The
 * request lasts until then. */
const struct request *coll_expect(struct coll *coll, int peer, struct span data);
void coll_await(struct coll *coll);
/* Until one more of them has come. Requires that one is pending. */
void coll_await_any(struct coll *coll);

/* A message that takes no time, for data whose cost other messages carry. */
void coll_whisper(struct coll *coll, int peer, struct span data);
/* Whispers each block of an alltoall to its rank. It ends once all the ranks have begun. */
void coll_begin_dealing(struct coll *coll, const struct coll_args *args);
void coll_end_dealing(struct coll *coll);

/* Takes no time, and does nothing if both are the same buffer. */
void coll_copy(struct coll *coll, struct span to, struct span from);
/* Moves `out` of rank `from` to `in` of rank `to`, which may be itself. Others do nothing. */
void coll_hand_over(struct coll *coll, int from, struct span out, int to, struct span in);
/* Reduces `theirs` into `mine`, keeping the order of ranks. May overwrite `theirs`. */
void coll_combine(struct coll *coll, const struct op *op, struct span mine, struct span theirs,
                  bool theirs_come_first);

/* Memory that lasts until the end of the call. */
void *coll_allocate(struct coll *coll, size_t bytes);
/* Room for `count` elements of the same type, laid out as that type says. */
struct span coll_scratch(struct coll *coll, struct span like, int64_t count);
struct span coll_scratch_copy(struct coll *coll, struct span original);
/* Room for packed data. */
struct span coll_scratch_bytes(struct coll *coll, struct span like, int64_t bytes);
/* A span as packed bytes, which ranks that use different types can cut alike: the same memory if it
 * is dense, else a copy, which coll_unpack() brings back. */
struct span coll_packed(struct coll *coll, struct span span, bool has_data);
void coll_unpack(struct coll *coll, struct span span, struct span packed);
void coll_call_end(struct coll_call *call);

/* A packed row with room for all the blocks, in which block `first` comes first and block 0 follows
 * the last. The other two copy all of them in and out. */
struct blocks coll_stage(struct coll *coll, const struct blocks *blocks, int first);
void coll_pack_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                   int first);
void coll_unpack_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                     int first);

/* The result of an allgather(v) as a row, which holds the rank's own block: the buffer itself, or a
 * stage that coll_end_gathering() unpacks. */
struct blocks coll_begin_gathering(struct coll *coll, const struct coll_args *args);
void coll_end_gathering(struct coll *coll, const struct coll_args *args, const struct blocks *row);

/* A rank up to one turn out of range, brought back. */
static inline int wrapped(const struct coll *coll, int rank)
{
    return rank < 0 ? rank + coll->size : rank >= coll->size ? rank - coll->size : rank;
}

static inline struct coll_args vector_args(struct span send, struct span receive,
                                           const struct op *op, int root)
{
    return (struct coll_args){blocks_repeating(send), blocks_repeating(receive), op, root, false};
}

/* Runs another collective as a step. `name` is a lasting text that names an algorithm or a
 * selector. If it is null, the step runs what is configured for its operation. Where an algorithm
 * cannot serve, the run's selector chooses. */
void coll_run_as(struct coll *coll, enum coll_operation operation, const char *name,
                 struct coll_args args);

static inline void coll_run(struct coll *coll, enum coll_operation operation, struct coll_args args)
{
    coll_run_as(coll, operation, NULL, args);
}
