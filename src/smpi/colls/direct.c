/* Every block goes straight to the rank that needs it: P - 1 messages from each rank. */
#include "smpi/colls/patterns.h"

static void coll_barrier(struct coll *coll)
{
    coll_run(coll, COLL_BARRIER, vector_args(span_phantom(0), span_phantom(0), NULL, 0));
}

static void post(struct coll *coll, const struct coll_args *args, const struct variant *variant,
                 int peer, bool sends)
{
    struct span block = block_at(sends ? &args->send : &args->receive, peer);
    if ((peer != coll->rank || variant->sends_to_self) &&
        (span_bytes(&block) > 0 || !variant->skips_empty))
        (sends ? coll_post_send : coll_post_receive)(coll, peer, block);
}

/* Posts a window of receives and of sends, and waits for them all. A window of 0 holds every peer.
 * The order within one matters only where posting has an overhead. */
void direct_exchange(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    int window = variant->window ? variant->window : coll->size;
    int origin = variant->order == ASCENDING || variant->order == ALTERNATING ? 0 : coll->rank;
    for (int start = 0; start < coll->size; start += window) {
        int end = (int)min_int64(start + window, coll->size);
        for (int offset = start; offset < end; offset++) {
            if (variant->order == ALTERNATING)
                post(coll, args, variant, offset, true);
            post(coll, args, variant, wrapped(coll, origin + offset), false);
        }
        for (int offset = start; offset < end && variant->order != ALTERNATING; offset++)
            post(coll, args, variant,
                 wrapped(coll, origin + (variant->order == OPPOSED ? -offset : offset)), true);
        coll_wait(coll);
    }
}

/* Puts between the fences of a window, whose creation and end are a barrier each too. */
void fenced_exchange(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    coll_barrier(coll);
    coll_barrier(coll);
    direct_exchange(coll, args, variant);
    coll_barrier(coll);
    coll_barrier(coll);
}

/* One partner at a time. Without contention: (P - 1) * (latency + block / bandwidth). */
void pairwise_exchange(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    bool by_xor = variant->pairing != SHIFT && is_power_of_two(coll->size);
    if (variant->pacing == ONE_BARRIER || variant->pacing == BARRIER_EACH_STEP)
        coll_barrier(coll);
    for (int step = 1; step < coll->size; step++) {
        int target = by_xor ? coll->rank ^ step : wrapped(coll, coll->rank + step);
        int source = by_xor ? target : wrapped(coll, coll->rank - step);
        if (variant->pacing == BARRIER_EACH_STEP)
            coll_barrier(coll);
        else if (variant->pacing == HANDSHAKES && step > 1)
            // NOLINTNEXTLINE(readability-suspicious-call-argument): it goes against the data
            coll_exchange(coll, source, span_phantom(1), target, span_phantom(1));
        coll_exchange(coll, target, block_at(&args->send, target), source,
                      block_at(&args->receive, source));
    }
}

void pairwise_reduce_scatter(struct coll *coll, const struct coll_args *args,
                             const struct variant *variant)
{
    (void)variant;
    struct span total = coll_scratch_copy(coll, block_at(&args->send, coll->rank));
    struct span incoming = coll_scratch(coll, total, total.count);
    for (int step = 1; step < coll->size; step++) {
        int target = wrapped(coll, coll->rank + step);
        coll_exchange(coll, target, block_at(&args->send, target), wrapped(coll, coll->rank - step),
                      incoming);
        op_apply(args->op, &incoming, &total);
    }
    coll_copy(coll, args->receive.span, total);
}

/* Each rank sends its vector to all the higher ones at once. */
void direct_scan(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct span own = args->send.span;
    struct span result = args->receive.span;
    struct blocks lower =
        row_cut(coll_scratch(coll, own, own.count * coll->rank), coll->rank, own.count);
    for (int peer = 0; peer < coll->rank; peer++)
        coll_post_receive(coll, peer, block_at(&lower, peer));
    for (int peer = coll->rank + 1; peer < coll->size; peer++)
        coll_post_send(coll, peer, own);
    coll_wait(coll);

    int last = variant->exclusive ? coll->rank - 1 : coll->rank;
    for (int peer = last; peer >= 0; peer--) {
        struct span input = peer == coll->rank ? own : block_at(&lower, peer);
        if (peer == last)
            coll_copy(coll, result, input);
        else
            op_apply(args->op, &input, &result);
    }
}
