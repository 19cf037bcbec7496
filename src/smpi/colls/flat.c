/* The root exchanges one message with each other rank: P - 1 messages through one link. */
#include "smpi/colls/patterns.h"

static void send(struct coll *coll, int peer, struct span data, const struct variant *variant)
{
    if (span_bytes(&data) > 0 || !variant->skips_empty)
        (variant->one_by_one ? coll_send : coll_post_send)(coll, peer, data);
}

static void receive(struct coll *coll, int peer, struct span data, const struct variant *variant)
{
    if (span_bytes(&data) > 0 || !variant->skips_empty)
        (variant->one_by_one ? coll_receive : coll_post_receive)(coll, peer, data);
}

typedef void transfer(struct coll *coll, int peer, struct span data, const struct variant *variant);

/* The root moves a block with each other rank, and each of those moves its own. */
static void star(struct coll *coll, int root, transfer *at_root, const struct blocks *blocks,
                 transfer *elsewhere, struct span own, const struct variant *variant)
{
    if (coll->rank != root)
        elsewhere(coll, root, own, variant);
    for (int peer = 0; coll->rank == root && peer < coll->size; peer++)
        if (peer != root)
            at_root(coll, peer, block_at(blocks, peer), variant);
    coll_wait(coll);
}

void flat_scatter(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    star(coll, args->root, send, &args->send, receive, args->receive.span, variant);
}

void flat_bcast(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct coll_args scatter = {args->receive, args->receive, .root = args->root};
    flat_scatter(coll, &scatter, variant);
}

void flat_gather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    star(coll, args->root, receive, &args->receive, send, args->send.span, variant);
}

/* The root lets one rank at a time send, and moves on once the head of its block is in. */
void handshake_gather(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    bool is_root = coll->rank == args->root;
    struct blocks row = is_root ? coll_stage(coll, &args->receive, 0)
                                : blocks_repeating(coll_packed(coll, args->send.span, true));
    int64_t head = variant->segment_rule(coll->size, block_bytes(&row, 0));
    if (!is_root) {
        struct blocks parts = row_cut(row.span, 2, head);
        coll_receive(coll, args->root, span_phantom(0));
        coll_send(coll, args->root, block_at(&parts, 0));
        coll_send(coll, args->root, block_at(&parts, 1));
        return;
    }
    coll_copy(coll, block_at(&row, coll->rank), block_at(&args->receive, coll->rank));
    for (int peer = 0; peer < coll->size; peer++) {
        if (peer == coll->rank)
            continue;
        struct blocks parts = row_cut(block_at(&row, peer), 2, head);
        coll_expect(coll, peer, block_at(&parts, 0));
        coll_send(coll, peer, span_phantom(0));
        coll_post_receive(coll, peer, block_at(&parts, 1));
        coll_await(coll);
    }
    coll_wait(coll);
    coll_unpack_all(coll, &row, &args->receive, 0);
}

void flat_barrier(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    flat_gather(coll, args, variant);
    flat_scatter(coll, args, variant);
}

/* Combines from the last rank down, which keeps their order. */
void flat_reduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct span own = args->send.span;
    struct span result = args->receive.span;
    if (coll->rank != args->root) {
        flat_gather(coll, args, variant);
        return;
    }
    if (own.address == result.address)
        own = coll_scratch_copy(coll, own);
    struct blocks inputs;
    if (variant->one_by_one) {
        inputs = blocks_repeating(coll_scratch(coll, own, own.count));
    } else {
        inputs = row_cut(coll_scratch(coll, own, own.count * coll->size), coll->size, own.count);
        flat_gather(coll, &(struct coll_args){args->send, inputs, .root = args->root}, variant);
    }
    for (int peer = coll->size - 1; peer >= 0; peer--) {
        struct span input = peer == coll->rank ? own : block_at(&inputs, peer);
        if (variant->one_by_one && peer != coll->rank)
            coll_receive(coll, peer, input);
        if (peer == coll->size - 1)
            coll_copy(coll, result, input);
        else
            op_apply(args->op, &input, &result);
    }
}
