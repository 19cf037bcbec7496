/* One collective after another, by way of rank 0. */
#include "smpi/colls/patterns.h"

void reduce_then_bcast(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    coll_run(coll, COLL_REDUCE, *args);
    coll_run(coll, COLL_BCAST, *args);
}

/* SimGrid's plainest reduction takes the vectors at once only where their order cannot matter. */
static void reduce_flat_to_first(struct coll *coll, const struct coll_args *args)
{
    bool in_order = !args->op->commutes || !args->send.span.type->is_predefined;
    flat_reduce(coll, args, &(struct variant){.one_by_one = in_order});
}

void flat_reduce_then_bcast(struct coll *coll, const struct coll_args *args,
                            const struct variant *variant)
{
    reduce_flat_to_first(coll, args);
    binomial_bcast(coll, args, variant);
}

void flat_reduce_then_scatter(struct coll *coll, const struct coll_args *args,
                              const struct variant *variant)
{
    (void)variant;
    struct blocks totals = args->send;
    if (coll->rank == 0)
        totals.span = coll_scratch(coll, totals.span, totals.span.count);
    struct coll_args reduce = vector_args(args->send.span, totals.span, args->op, 0);
    reduce_flat_to_first(coll, &reduce);
    coll_run(coll, COLL_SCATTERV, (struct coll_args){.send = totals, .receive = args->receive});
}
