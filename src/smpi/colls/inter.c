#include "smpi/colls/inter.h"

/* Below this, a side's blocks cross in one message. */
enum { SHORT_TOTAL_BYTES = 2048 };

static int remote_size(const struct coll *coll)
{
    return coll->call->endpoint->comm->peer_count;
}

static bool stands_by(const struct coll_args *args)
{
    return !args->send.span.type && !args->receive.span.type;
}

static void run_on_side(struct coll *coll, enum coll_operation operation, struct coll_args args)
{
    struct coll_call call = {endpoint_among_side(coll->call->endpoint), .tag = coll->call->tag};
    coll_run(&(struct coll){&call, coll->rank, coll->size}, operation, args);
    coll_call_end(&call);
    if (call.error != MPI_SUCCESS)
        coll->call->error = call.error;
}

/* Room for `count` elements on the side's first rank, and none on the others. */
static struct span room_at_first(struct coll *coll, struct span like, int64_t count)
{
    return coll_scratch(coll, like, coll->rank == 0 ? count : 0);
}

static struct blocks row_at_first(struct coll *coll, struct span block)
{
    block.address = NULL; /* the others' blocks have a meaning even if this one has none */
    return row_cut(room_at_first(coll, block, block.count * coll->size), coll->size, block.count);
}

static struct span reduce_on_side(struct coll *coll, const struct coll_args *args)
{
    struct span result = room_at_first(coll, args->send.span, args->send.span.count);
    run_on_side(coll, COLL_REDUCE, vector_args(args->send.span, result, args->op, 0));
    return result;
}

static struct span gather_on_side(struct coll *coll, const struct coll_args *args)
{
    struct blocks row = row_at_first(coll, args->send.span);
    run_on_side(coll, COLL_GATHER, (struct coll_args){args->send, row});
    return row.span;
}

static void bcast_on_side(struct coll *coll, struct span data)
{
    run_on_side(coll, COLL_BCAST, vector_args(data, data, NULL, 0));
}

static void swap_and_bcast(struct coll *coll, struct span out, struct span in)
{
    if (coll->rank == 0)
        coll_exchange(coll, 0, out, 0, in);
    bcast_on_side(coll, in);
}

static void barrier(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    run_on_side(coll, COLL_BARRIER, *args);
    swap_and_bcast(coll, span_phantom(1), span_phantom(1));
}

static void bcast(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    if (args->root != MPI_ROOT) {
        if (coll->rank == 0)
            coll_receive(coll, args->root, args->receive.span);
        bcast_on_side(coll, args->receive.span);
    } else if (!stands_by(args)) {
        coll_send(coll, 0, args->receive.span);
    }
}

static void reduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    if (args->root != MPI_ROOT) {
        struct span result = reduce_on_side(coll, args);
        if (coll->rank == 0)
            coll_send(coll, args->root, result);
    } else if (!stands_by(args)) {
        coll_receive(coll, 0, args->receive.span);
    }
}

static void allreduce(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    (void)variant;
    swap_and_bcast(coll, reduce_on_side(coll, args), args->receive.span);
}

static void reduce_scatter(struct coll *coll, const struct coll_args *args,
                           const struct variant *variant)
{
    (void)variant;
    struct span ours = reduce_on_side(coll, args);
    struct blocks theirs = args->send;
    theirs.span = room_at_first(coll, ours, ours.count);
    if (coll->rank == 0)
        coll_exchange(coll, 0, ours, 0, theirs.span);
    run_on_side(coll, theirs.starts ? COLL_SCATTERV : COLL_SCATTER,
                (struct coll_args){theirs, args->receive});
}

static void post_all(struct coll *coll, void (*post)(struct coll *, int, struct span),
                     const struct blocks *blocks)
{
    for (int peer = 0; peer < remote_size(coll); peer++)
        post(coll, peer, block_at(blocks, peer));
}

static void gatherv(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    if (args->root != MPI_ROOT)
        coll_send(coll, args->root, args->send.span);
    else if (!stands_by(args))
        post_all(coll, coll_post_receive, &args->receive);
    coll_wait(coll);
}

static void scatterv(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    if (args->root != MPI_ROOT)
        coll_receive(coll, args->root, args->receive.span);
    else if (!stands_by(args))
        post_all(coll, coll_post_send, &args->send);
    coll_wait(coll);
}

static bool is_short(const struct coll *coll, const struct coll_args *args,
                     const struct blocks *row, const struct blocks *own)
{
    return (args->root == MPI_ROOT ? span_bytes(&row->span) : span_bytes(&own->span) * coll->size) <
           SHORT_TOTAL_BYTES;
}

static void gather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    if (stands_by(args) || !is_short(coll, args, &args->receive, &args->send)) {
        gatherv(coll, args, variant);
    } else if (args->root == MPI_ROOT) {
        coll_receive(coll, 0, args->receive.span);
    } else {
        struct span all = gather_on_side(coll, args);
        if (coll->rank == 0)
            coll_send(coll, args->root, all);
    }
}

static void scatter(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    if (stands_by(args) || !is_short(coll, args, &args->send, &args->receive)) {
        scatterv(coll, args, variant);
    } else if (args->root == MPI_ROOT) {
        coll_send(coll, 0, args->send.span);
    } else {
        struct blocks row = row_at_first(coll, args->receive.span);
        if (coll->rank == 0)
            coll_receive(coll, args->root, row.span);
        run_on_side(coll, COLL_SCATTER, (struct coll_args){row, args->receive});
    }
}

static void allgather(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    (void)variant;
    swap_and_bcast(coll, gather_on_side(coll, args), args->receive.span);
}

/* A side does not know its own members' counts, so each sends to the first remote rank. */
static void allgatherv(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    struct coll remote = {coll->call, 0, remote_size(coll)};
    struct blocks stage = coll_stage(&remote, &args->receive, 0);
    if (coll->rank == 0)
        post_all(coll, coll_post_receive, &stage);
    coll_send(coll, 0, args->send.span);
    coll_wait(coll);
    bcast_on_side(coll, stage.span);
    coll_unpack_all(&remote, &stage, &args->receive, 0);
}

static void alltoall(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    int peers = remote_size(coll);
    int steps = (int)max_int64(coll->size, peers);
    /* On the larger side, most steps of a rank would have no peer: those are skipped. */
    for (int step = 0; step < steps;) {
        int target = (coll->rank + step) % steps;
        int source = (coll->rank - step + steps) % steps;
        if (target >= peers && source >= peers) {
            step += (int)min_int64(steps - target, source - peers + 1);
            continue;
        }
        coll_exchange(coll, target < peers ? target : MPI_PROC_NULL,
                      target < peers ? block_at(&args->send, target) : span_phantom(0),
                      source < peers ? source : MPI_PROC_NULL,
                      source < peers ? block_at(&args->receive, source) : span_phantom(0));
        step++;
    }
}

const struct algorithm inter_algorithms[COLL_OPERATIONS] = {
    [COLL_ALLGATHER] = {.name = "inter", .run = allgather},
    [COLL_ALLGATHERV] = {.name = "inter", .run = allgatherv},
    [COLL_ALLREDUCE] = {.name = "inter", .run = allreduce},
    [COLL_ALLTOALL] = {.name = "inter", .run = alltoall},
    [COLL_ALLTOALLV] = {.name = "inter", .run = alltoall},
    [COLL_ALLTOALLW] = {.name = "inter", .run = alltoall},
    [COLL_BARRIER] = {.name = "inter", .run = barrier},
    [COLL_BCAST] = {.name = "inter", .run = bcast},
    [COLL_GATHER] = {.name = "inter", .run = gather},
    [COLL_GATHERV] = {.name = "inter", .run = gatherv},
    [COLL_REDUCE] = {.name = "inter", .run = reduce},
    [COLL_REDUCE_SCATTER] = {.name = "inter", .run = reduce_scatter},
    [COLL_SCATTER] = {.name = "inter", .run = scatter},
    [COLL_SCATTERV] = {.name = "inter", .run = scatterv},
};
