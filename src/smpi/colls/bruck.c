/* One exchange at each distance 1, 2, 4...: ceil(log2 P) rounds for any P. */
#include "smpi/colls/patterns.h"

void bruck_barrier(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    for (int distance = 1; distance < coll->size; distance *= 2)
        coll_exchange(coll, wrapped(coll, coll->rank + distance), args->send.span,
                      wrapped(coll, coll->rank - distance), args->receive.span);
}

/* A rank gathers the blocks from its own upwards, doubling their number each round. */
void bruck_allgather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    struct blocks row = coll_stage(coll, &args->receive, coll->rank);
    coll_copy(coll, block_at(&row, 0), args->send.span);
    for (int distance = 1; distance < coll->size; distance *= 2) {
        int count = (int)min_int64(distance, coll->size - distance);
        coll_exchange(coll, wrapped(coll, coll->rank - distance), row_range(&row, 0, count),
                      wrapped(coll, coll->rank + distance),
                      row_range(&row, distance, distance + count));
    }
    coll_unpack_all(coll, &row, &args->receive, coll->rank);
}

/* Copies between a message and the blocks whose position has the bit `distance`. Returns the part
 * of the message that they fill. */
static struct span copy_blocks_with_bit(struct coll *coll, const struct blocks *row, int distance,
                                        struct span message, bool into_message)
{
    int turns = coll->size / (2 * distance);
    int64_t used = 0;
    int first = distance;
    if (message.type->is_phantom) { /* nothing to copy, so whole turns are only counted */
        used = row->step * turns * distance;
        first += turns * 2 * distance;
    }
    for (; first < coll->size; first += 2 * distance) {
        struct span blocks = row_range(row, first, first + distance);
        struct span part = span_slice(message, used, blocks.count);
        coll_copy(coll, into_message ? part : blocks, into_message ? blocks : part);
        used += blocks.count;
    }
    return span_slice(message, 0, used);
}

/* The block for the rank i further on covers that distance bit by bit: half the blocks move each
 * round. */
void bruck_alltoall(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    struct blocks row = coll_stage(coll, &args->send, coll->rank);
    coll_pack_all(coll, &row, &args->send, coll->rank);
    struct span out = coll_scratch_bytes(coll, row.span, row.step * (coll->size / 2));
    struct span in = coll_scratch_bytes(coll, row.span, out.count);
    for (int distance = 1; distance < coll->size; distance *= 2) {
        struct span message = copy_blocks_with_bit(coll, &row, distance, out, true);
        coll_exchange(coll, wrapped(coll, coll->rank + distance), message,
                      wrapped(coll, coll->rank - distance), span_slice(in, 0, message.count));
        copy_blocks_with_bit(coll, &row, distance, in, false);
    }
    for (int i = 1; i < coll->size && !row.span.type->is_phantom; i++)
        coll_copy(coll, block_at(&args->receive, wrapped(coll, coll->rank - i)), block_at(&row, i));
}
