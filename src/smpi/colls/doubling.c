/* Recursive doubling: in the round of distance d = 1, 2, 4..., the aligned groups of d ranks pair
 * up and each rank exchanges with the one at its place in the other group. log2 P rounds. */
#include "smpi/colls/fold.h"
#include "smpi/colls/patterns.h"

/* One round among ranks counted from `root`, for any P. Where the upper group is incomplete, those
 * of the lower group that had a partner pass on what they got to those that had none. Returns false
 * if there is no other group at all. */
static bool exchange_between_groups(struct coll *coll, int root, int distance, struct span out,
                                    struct span in)
{
    int position = wrapped(coll, coll->rank - root);
    int partner = position ^ distance;
    int partnered = coll->size - (partner & -distance);
    if (partnered <= 0)
        return false;
    if (partner < coll->size)
        coll_exchange(coll, wrapped(coll, partner + root), out, wrapped(coll, partner + root), in);
    for (int step = distance / 2; step > 0 && partnered < distance; step /= 2) {
        int lower = position & (step - 1);
        if (lower >= partnered || lower + step < partnered)
            continue;
        (position & step ? coll_receive : coll_send)(coll, wrapped(coll, (position ^ step) + root),
                                                     in);
    }
    return true;
}

void doubling_gather_row(struct coll *coll, const struct blocks *row, int root)
{
    int position = wrapped(coll, coll->rank - root);
    for (int distance = 1; distance < coll->size; distance *= 2) {
        int own = position & -distance;
        int other = own ^ distance;
        exchange_between_groups(coll, root, distance, row_range(row, own, own + distance),
                                row_range(row, other, other + distance));
    }
}

void doubling_allgather(struct coll *coll, const struct coll_args *args,
                        const struct variant *variant)
{
    (void)variant;
    struct blocks row = coll_begin_gathering(coll, args);
    doubling_gather_row(coll, &row, 0);
    coll_end_gathering(coll, args, &row);
}

/* An allgather of whole send buffers. Keeping those would take P * P blocks on each rank, so its
 * messages carry only time. */
void doubling_alltoall(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    struct blocks buffers = row_of(span_phantom(span_bytes(&args->send.span)), coll->size);
    coll_begin_dealing(coll, args);
    doubling_gather_row(coll, &buffers, 0);
    coll_end_dealing(coll);
}

/* A rank beyond the largest power of two only talks to the one that stands for it. */
void doubling_barrier(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    (void)variant;
    struct span nothing = args->send.span;
    int core = floor_power_of_two(coll->size);
    int twin = (coll->rank ^ core) < coll->size ? coll->rank ^ core : MPI_PROC_NULL;
    if (coll->rank >= core) {
        coll_exchange(coll, twin, nothing, twin, nothing);
        return;
    }
    coll_receive(coll, twin, nothing);
    for (int distance = 1; distance < core; distance *= 2)
        coll_exchange(coll, coll->rank ^ distance, nothing, coll->rank ^ distance, nothing);
    coll_send(coll, twin, nothing);
}

/* The whole vector each round: the fewest rounds, so the best for short vectors. */
void doubling_allreduce(struct coll *coll, const struct coll_args *args,
                        const struct variant *variant)
{
    (void)variant;
    struct span result = args->receive.span;
    struct fold fold = fold_in(coll, args->op, ODD_SURVIVES, args->send.span, result);
    for (int distance = 1; fold.position >= 0 && distance < fold.size; distance *= 2) {
        int peer = fold_rank_at(&fold, fold.position ^ distance);
        coll_exchange(coll, peer, result, peer, fold.incoming);
        coll_combine(coll, args->op, result, fold.incoming, peer < coll->rank);
    }
    fold_out(coll, &fold, result, result);
}

/* A group sends its partial result for every block but its own. */
void doubling_reduce_scatter(struct coll *coll, const struct coll_args *args,
                             const struct variant *variant)
{
    (void)variant;
    struct blocks partial = args->send;
    partial.span = coll_scratch_copy(coll, partial.span);
    struct span out = coll_scratch(coll, partial.span, partial.span.count);
    struct span in = coll_scratch(coll, partial.span, partial.span.count);
    for (int distance = 1; distance < coll->size; distance *= 2) {
        int own = coll->rank & -distance;
        struct span before = row_range(&partial, 0, own);
        struct span after = row_range(&partial, own + distance, coll->size);
        coll_copy(coll, span_slice(out, 0, before.count), before);
        coll_copy(coll, span_slice(out, before.count, after.count), after);
        struct span sent = span_slice(out, 0, before.count + after.count);

        int other = own ^ distance;
        before = row_range(&partial, 0, other);
        after = row_range(&partial, other + distance, coll->size);
        if (!exchange_between_groups(coll, 0, distance, sent,
                                     span_slice(in, 0, before.count + after.count)))
            continue;
        coll_combine(coll, args->op, before, span_slice(in, 0, before.count), other < own);
        coll_combine(coll, args->op, after, span_slice(in, before.count, after.count), other < own);
    }
    coll_copy(coll, args->receive.span, block_at(&partial, coll->rank));
}

/* Partners swap the totals of their groups, and the higher one also adds it to its result. */
void doubling_scan(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct span result = args->receive.span;
    struct span total = coll_scratch_copy(coll, args->send.span);
    struct span incoming = coll_scratch(coll, total, total.count);
    bool has_result = !variant->exclusive;
    if (has_result)
        coll_copy(coll, result, args->send.span);
    for (int distance = 1; distance < coll->size; distance *= 2) {
        int peer = coll->rank ^ distance;
        if (peer >= coll->size)
            continue;
        coll_exchange(coll, peer, total, peer, incoming);
        if (peer < coll->rank && has_result)
            op_apply(args->op, &incoming, &result);
        else if (peer < coll->rank)
            coll_copy(coll, result, incoming);
        has_result |= peer < coll->rank;
        coll_combine(coll, args->op, total, incoming, peer < coll->rank);
    }
}
