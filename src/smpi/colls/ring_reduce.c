/* Reductions round a ring: each rank adds its share to the block that comes, and passes it on.
 * After P - 1 steps it holds the total of its own block. */
#include "smpi/colls/patterns.h"

static void reduce_by_exchanges(struct coll *coll, const struct op *op, const struct blocks *row)
{
    struct span room = coll_scratch(coll, row->span, block_at(row, coll->size - 1).count);
    int held = wrapped(coll, coll->rank - 1);
    for (int step = 1; step < coll->size; step++) {
        int coming = wrapped(coll, held - 1);
        struct span own = block_at(row, coming);
        struct span theirs = span_slice(room, 0, own.count);
        coll_exchange(coll, wrapped(coll, coll->rank + 1), block_at(row, held),
                      wrapped(coll, coll->rank - 1), theirs);
        coll_combine(coll, op, own, theirs, true);
        held = coming;
    }
}

/* One turn reduces, and a second spreads the results: each link carries the vector twice. Unless
 * the last block `takes_rest`, the elements that do not fill a block for every rank go in a call of
 * their own. */
void ring_allreduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct span result = args->receive.span;
    int64_t step = result.count / coll->size;
    if (step == 0 && !variant->takes_rest) {
        reduce_then_bcast(coll, args, &(struct variant){0});
        return;
    }
    coll_copy(coll, result, args->send.span);
    int64_t covered = variant->takes_rest ? result.count : step * coll->size;
    struct blocks row = row_cut(span_slice(result, 0, covered), coll->size, step);
    reduce_by_exchanges(coll, args->op, &row);
    ring_pass_blocks(coll, &row, coll->rank);

    struct span rest = span_slice(result, covered, result.count - covered);
    if (rest.count > 0)
        coll_run(coll, COLL_ALLREDUCE, vector_args(rest, rest, args->op, 0));
}

/* One of the even slices of each block of a row, and room for two such. */
struct slices {
    const struct blocks *row;
    int count, index;
    struct span room;
};

static struct slices slices_of(struct coll *coll, const struct blocks *row, int count)
{
    int64_t longest = 0;
    for (int block = 0; block < coll->size; block++)
        longest = max_int64(longest, block_at(row, block).count);
    return (struct slices){row, count, 0, coll_scratch(coll, row->span, 2 * (longest / count + 1))};
}

static struct span slice_at(const struct coll *coll, const struct slices *slices, int step)
{
    struct blocks parts =
        row_even(block_at(slices->row, wrapped(coll, coll->rank - 1 - step)), slices->count);
    return block_at(&parts, slices->index);
}

static struct span room_at(const struct coll *coll, const struct slices *slices, int step)
{
    return span_slice(slices->room, step % 2 * (slices->room.count / 2),
                      slice_at(coll, slices, step).count);
}

/* The next receive is always posted, so a send never waits for it. */
static void reduce_one_ahead(struct coll *coll, const struct op *op, const struct slices *slices)
{
    for (int step = 0; step < coll->size; step++) {
        bool goes_on = step < coll->size - 1;
        if (goes_on)
            coll_expect(coll, wrapped(coll, coll->rank - 1), room_at(coll, slices, step + 1));
        if (step > 0) {
            coll_await(coll);
            coll_combine(coll, op, slice_at(coll, slices, step), room_at(coll, slices, step), true);
        }
        if (goes_on)
            coll_send(coll, wrapped(coll, coll->rank + 1), slice_at(coll, slices, step));
    }
}

void ring_reduce_scatter(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    (void)variant;
    struct blocks row = args->send;
    row.span = coll_scratch_copy(coll, row.span);
    struct slices whole_blocks = slices_of(coll, &row, 1);
    reduce_one_ahead(coll, args->op, &whole_blocks);
    coll_copy(coll, args->receive.span, block_at(&row, coll->rank));
}

/* Blocks longer than a segment are reduced in several turns, a slice of each at a time. */
void segmented_ring_allreduce(struct coll *coll, const struct coll_args *args,
                              const struct variant *variant)
{
    struct span result = args->receive.span;
    int64_t turn_bytes = coll->size * variant->segment_bytes;
    if (span_bytes(&result) < turn_bytes) {
        ring_allreduce(coll, args, variant);
        return;
    }
    coll_copy(coll, result, args->send.span);
    struct blocks row = row_even(result, coll->size);
    int turns = (int)((span_bytes(&result) + (turn_bytes - 1) / 2) / turn_bytes);
    for (struct slices slices = slices_of(coll, &row, turns); slices.index < turns; slices.index++)
        reduce_one_ahead(coll, args->op, &slices);
    ring_pass_blocks(coll, &row, coll->rank);
}
