/* Only one rank of each host, its leader, uses the network. */
#include "smpi/colls/locality.h"
#include "smpi/colls/patterns.h"

bool ran_on_one_host(struct coll *coll, enum coll_operation operation, const struct coll_args *args,
                     const struct variant *variant)
{
    if (!variant->on_one_host || locality_of(coll->call->endpoint->comm)->hosts > 1)
        return false;
    coll_run_as(coll, operation, variant->on_one_host, *args);
    return true;
}

void two_level_barrier(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    struct levels levels = levels_of(coll);
    coll_run_as(&levels.host, COLL_BARRIER, variant->within, *args);
    if (levels.leads)
        coll_run_as(&levels.leaders, COLL_BARRIER, variant->among, *args);
    coll_run_as(&levels.host, COLL_BCAST, variant->back,
                vector_args(span_phantom(1), span_phantom(1), NULL, 0));
}

void two_level_bcast(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct levels levels = levels_of(coll);
    struct span vector = args->receive.span;
    int root_host = levels.locality->host_of[args->root];
    coll_hand_over(coll, args->root, vector, levels.locality->leaders[root_host], vector);
    if (levels.leads)
        coll_run_as(&levels.leaders, COLL_BCAST, variant->among,
                    vector_args(vector, vector, NULL, root_host));
    else if (coll->rank == args->root) /* its buffer may be read-only */
        vector = coll_scratch_bytes(coll, vector, span_bytes(&vector));
    coll_run_as(&levels.host, COLL_BCAST, variant->within, vector_args(vector, vector, NULL, 0));
}

/* MVAPICH2's: two levels on many ranks or for middling sizes. */
void sized_two_level_bcast(struct coll *coll, const struct coll_args *args,
                           const struct variant *variant)
{
    int64_t bytes = span_bytes(&args->receive.span);
    const char *within = bytes > KIB(128) ? "mvapich2_knomial_intra_node" : variant->within;
    if (coll->size > 64 || (bytes > KIB(16) && bytes < KIB(512)))
        two_level_bcast(coll, args, &(struct variant){.within = within, .among = variant->among});
    else
        coll_run_as(coll, COLL_BCAST, bytes <= KIB(16) ? "binomial_tree" : "scatter_LR_allgather",
                    *args);
}

void two_level_reduce(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    struct levels levels = levels_of(coll);
    struct span own = args->send.span;
    struct span partial = levels.leads ? coll_scratch(coll, own, own.count) : own;
    int root_host = levels.locality->host_of[args->root];
    coll_run_as(&levels.host, COLL_REDUCE, variant->within, vector_args(own, partial, args->op, 0));
    if (levels.leads)
        coll_run_as(&levels.leaders, COLL_REDUCE, variant->among,
                    vector_args(partial, partial, args->op, root_host));
    coll_hand_over(coll, levels.locality->leaders[root_host], partial, args->root,
                   args->receive.span);
}

/* MVAPICH2's: on one host, the size decides. */
void sized_two_level_reduce(struct coll *coll, const struct coll_args *args,
                            const struct variant *variant)
{
    if (locality_of(coll->call->endpoint->comm)->hosts > 1)
        two_level_reduce(coll, args, variant);
    else if (span_bytes(&args->send.span) <= KIB(2))
        two_level_reduce(coll, args,
                         &(struct variant){.within = "ompi_basic_linear", .among = variant->among});
    else
        coll_run_as(coll, COLL_REDUCE, "mvapich2_knomial", *args);
}

void two_level_allreduce(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    struct levels levels = levels_of(coll);
    struct span result = args->receive.span;
    coll_run_as(&levels.host, variant->all_within ? COLL_ALLREDUCE : COLL_REDUCE, variant->within,
                *args);
    if (levels.leads)
        coll_run_as(&levels.leaders, COLL_ALLREDUCE, variant->among,
                    vector_args(result, result, args->op, 0));
    coll_run_as(&levels.host, COLL_BCAST, variant->back, *args);
}

/* Four stages, up and down both levels. At each step, each works one segment behind the one before.
 */
void pipelined_two_level_allreduce(struct coll *coll, const struct coll_args *args,
                                   const struct variant *variant)
{
    enum { SEGMENT_ELEMENTS = 4096, STAGES = 4 };
    struct levels levels = levels_of(coll);
    struct blocks segments = row_segments(args->receive.span, SEGMENT_ELEMENTS);
    coll_copy(coll, args->receive.span, args->send.span);
    for (int step = 0; step < segments.number + STAGES - 1; step++) {
        for (int stage = 0; stage < STAGES && stage <= step; stage++) {
            bool is_among = stage == 1 || stage == 2;
            if (step - stage >= segments.number || (is_among && !levels.leads))
                continue;
            struct span segment = block_at(&segments, step - stage);
            struct coll_args part = vector_args(segment, segment, args->op, 0);
            (stage < 2 ? tree_reduce : tree_bcast)(is_among ? &levels.leaders : &levels.host, &part,
                                                   variant);
        }
    }
}
