/* Blocks go round, each rank passing on the one that came last. Only neighbours talk:
 * (P - 1) * (latency + block / bandwidth) for each turn. */
#include "smpi/colls/patterns.h"

void ring_pass_blocks(struct coll *coll, const struct blocks *blocks, int held)
{
    int next = wrapped(coll, coll->rank + 1);
    int previous = wrapped(coll, coll->rank - 1);
    for (int step = 1; step < coll->size; step++) {
        int coming = wrapped(coll, held - 1);
        coll_exchange(coll, next, block_at(blocks, held), previous, block_at(blocks, coming));
        held = coming;
    }
}

/* A place in the bytes of a row, whose blocks are taken downwards, round and round. */
struct stream {
    int block;
    int64_t done, left; /* of that block; in all */
};

/* The next piece, which is empty at the stream's end. Empty blocks are skipped. */
static struct span next_piece(struct coll *coll, const struct blocks *row, struct stream *stream,
                              int64_t piece_bytes)
{
    while (stream->left > 0 && stream->done == block_bytes(row, stream->block)) {
        stream->block = wrapped(coll, stream->block - 1);
        stream->done = 0;
    }
    struct span block = block_at(row, stream->block);
    int64_t bytes = stream->left > 0 ? min_int64(piece_bytes, block.count - stream->done) : 0;
    struct span piece = span_slice(block, stream->done, bytes);
    stream->done += bytes;
    stream->left -= bytes;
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
    struct stream out = {coll->rank, 0, row->span.count - block_bytes(row, next)};
    struct stream in = {previous, 0, row->span.count - block_bytes(row, coll->rank)};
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

/* One turn reduces, and a second spreads the results: each link carries the vector twice. The
 * elements that do not fill a block for every rank go in a call of their own. */
void ring_allreduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct span result = args->receive.span;
    int64_t step = result.count / coll->size;
    if (step == 0) {
        reduce_then_bcast(coll, args, variant);
        return;
    }
    coll_copy(coll, result, args->send.span);
    struct blocks row = row_of(span_slice(result, 0, step), coll->size);
    struct span incoming = coll_scratch(coll, result, step);
    int held = wrapped(coll, coll->rank - 1);
    for (int turn = 1; turn < coll->size; turn++) {
        coll_exchange(coll, wrapped(coll, coll->rank + 1), block_at(&row, held),
                      wrapped(coll, coll->rank - 1), incoming);
        held = wrapped(coll, held - 1);
        coll_combine(coll, args->op, block_at(&row, held), incoming, true);
    }
    ring_pass_blocks(coll, &row, held);

    struct span rest = span_slice(result, row.span.count, result.count - row.span.count);
    if (rest.count > 0)
        coll_run(coll, COLL_ALLREDUCE, vector_args(rest, rest, args->op, 0));
}
