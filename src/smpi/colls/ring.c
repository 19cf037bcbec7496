/* Blocks go round, each rank passing on the one that came last. Only neighbours talk:
 * (P - 1) * (latency + block / bandwidth) for each turn. */
#include "smpi/colls/patterns.h"

void ring_pass_between(struct coll *coll, int previous, int next, const struct blocks *blocks,
                       int held)
{
    for (int step = 1; step < blocks->number; step++) {
        int coming = (held > 0 ? held : blocks->number) - 1;
        coll_exchange(coll, next, block_at(blocks, held), previous, block_at(blocks, coming));
        held = coming;
    }
}

void ring_pass_blocks(struct coll *coll, const struct blocks *blocks, int held)
{
    ring_pass_between(coll, wrapped(coll, coll->rank - 1), wrapped(coll, coll->rank + 1), blocks,
                      held);
}

void ring_expect_blocks(struct coll *coll, const struct blocks *blocks)
{
    for (int step = 1; step < coll->size; step++)
        coll_expect(coll, wrapped(coll, coll->rank - 1),
                    block_at(blocks, wrapped(coll, coll->rank - step)));
}

void preposted_ring_allgather(struct coll *coll, const struct coll_args *args,
                              const struct variant *variant)
{
    (void)variant;
    ring_expect_blocks(coll, &args->receive);
    for (int step = 0; step < coll->size - 1; step++) {
        coll_post_send(coll, wrapped(coll, coll->rank + 1),
                       block_at(&args->receive, wrapped(coll, coll->rank - step)));
        coll_await(coll);
        coll_wait(coll);
    }
}

/* Pairs of ranks first swap their blocks. Pairs of blocks then spread both ways round, each rank
 * turning to either neighbour by turns: P / 2 steps. */
void neighbour_allgather(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    if (coll->size % 2) {
        pairwise_exchange(coll, args, variant);
        return;
    }
    struct blocks row = coll_begin_gathering(coll, args);
    int partner = coll->rank ^ 1;
    int outwards = coll->rank - partner;
    coll_exchange(coll, partner, block_at(&row, coll->rank), partner, block_at(&row, partner));
    int own = coll->rank & ~1;
    for (int step = 1, held = own; step < coll->size / 2; step++) {
        int peer = step % 2 ? wrapped(coll, coll->rank + outwards) : partner;
        int coming = wrapped(coll, own + outwards * (step % 2 ? step + 1 : -step));
        coll_exchange(coll, peer, row_range(&row, held, held + 2), peer,
                      row_range(&row, coming, coming + 2));
        held = coming;
    }
    coll_end_gathering(coll, args, &row);
}

/* A token goes round once to learn that all have come, and again to say so. */
void ring_barrier(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    for (int turn = 0; turn < 2 && coll->size > 1; turn++) {
        if (coll->rank > 0)
            coll_receive(coll, coll->rank - 1, args->receive.span);
        coll_send(coll, wrapped(coll, coll->rank + 1), args->send.span);
        if (coll->rank == 0)
            coll_receive(coll, coll->size - 1, args->receive.span);
    }
}

/* A place in the bytes of a row, whose blocks are taken downwards, round and round. */
struct cursor {
    int block;
    int64_t done, left; /* of that block; in all */
};

/* The next piece, which is empty at the row's end. Empty blocks are skipped. */
static struct span next_piece(struct coll *coll, const struct blocks *row, struct cursor *cursor,
                              int64_t piece_bytes)
{
    while (cursor->left > 0 && cursor->done == block_bytes(row, cursor->block)) {
        cursor->block = wrapped(coll, cursor->block - 1);
        cursor->done = 0;
    }
    struct span block = block_at(row, cursor->block);
    int64_t bytes = cursor->left > 0 ? min_int64(piece_bytes, block.count - cursor->done) : 0;
    struct span piece = span_slice(block, cursor->done, bytes);
    cursor->done += bytes;
    cursor->left -= bytes;
    return piece;
}

/* Uneven blocks travel in pieces, so that a large one does not hold up every step. */
static void pass_pieces(struct coll *coll, const struct blocks *row, int64_t min_piece_bytes)
{
    int64_t piece_bytes = INT64_MAX;
    for (int block = 0; block < coll->size; block++)
        piece_bytes = min_int64(piece_bytes, max_int64(block_bytes(row, block), min_piece_bytes));
    int next = wrapped(coll, coll->rank + 1);
    int previous = wrapped(coll, coll->rank - 1);
    struct cursor out = {coll->rank, 0, row->span.count - block_bytes(row, next)};
    struct cursor in = {previous, 0, row->span.count - block_bytes(row, coll->rank)};
    for (int64_t unsent = block_bytes(row, coll->rank); out.left > 0 || in.left > 0;) {
        struct span sent = unsent > 0 ? next_piece(coll, row, &out, piece_bytes) : span_phantom(0);
        struct span received = next_piece(coll, row, &in, piece_bytes);
        coll_exchange(coll, sent.count ? next : MPI_PROC_NULL, sent,
                      received.count ? previous : MPI_PROC_NULL, received);
        unsent += received.count - sent.count;
    }
}

void ring_allgather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    if (!variant->min_piece_bytes) {
        ring_pass_blocks(coll, &args->receive, coll->rank);
        return;
    }
    struct blocks row = coll_stage(coll, &args->receive, 0);
    coll_copy(coll, block_at(&row, coll->rank), args->send.span);
    pass_pieces(coll, &row, variant->min_piece_bytes);
    coll_unpack_all(coll, &row, &args->receive, 0);
}
