/* One collective after another. */
#include "smpi/colls/patterns.h"

void reduce_then_bcast(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    coll_run_as(coll, COLL_REDUCE, variant->within, *args);
    coll_run_as(coll, COLL_BCAST, variant->back, *args);
}

/* Uneven blocks travel packed, which leaves the holes between them alone. */
void gather_then_bcast(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    struct blocks row = coll_begin_gathering(coll, args);
    coll_run(coll, args->receive.counts ? COLL_GATHERV : COLL_GATHER,
             (struct coll_args){args->send, row, .in_place = coll->rank == 0});
    coll_run(coll, COLL_BCAST, vector_args(row.span, row.span, NULL, 0));
    coll_end_gathering(coll, args, &row);
}

struct blocks padded_row(struct coll *coll, struct span vector)
{
    int64_t step = (vector.count + coll->size - 1) / coll->size;
    struct span padded = coll_scratch(coll, vector, step * coll->size);
    coll_copy(coll, span_slice(padded, 0, vector.count), vector);
    /* The program's own elements are the only ones that its operation is known to accept. */
    for (int64_t filled = vector.count; filled < padded.count; filled *= 2) {
        int64_t more = min_int64(filled, padded.count - filled);
        coll_copy(coll, span_slice(padded, filled, more), span_slice(padded, 0, more));
    }
    return row_cut(padded, coll->size, step);
}

void allgather_padded_row(struct coll *coll, const struct blocks *row, struct span result)
{
    coll_run(coll, COLL_ALLGATHER, (struct coll_args){.receive = *row, .in_place = true});
    coll_copy(coll, result, span_slice(row->span, 0, result.count));
}

void alltoall_then_allgather(struct coll *coll, const struct coll_args *args,
                             const struct variant *variant)
{
    (void)variant;
    struct blocks row = padded_row(coll, args->send.span);
    struct blocks shares = row;
    shares.span = coll_scratch(coll, row.span, row.span.count);
    coll_run(coll, COLL_ALLTOALL, (struct coll_args){row, shares});
    struct span total = block_at(&row, coll->rank);
    coll_copy(coll, total, block_at(&shares, coll->size - 1));
    for (int peer = coll->size - 2; peer >= 0 && !total.type->is_phantom; peer--)
        coll_combine(coll, args->op, total, block_at(&shares, peer), true);
    allgather_padded_row(coll, &row, args->receive.span);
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
    tree_bcast(coll, args, variant);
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
