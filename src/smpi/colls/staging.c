/* The buffers in which algorithms work: see coll.h. */
#include "smpi/colls/coll.h"

struct span coll_scratch(struct coll *coll, struct span like, int64_t count)
{
    struct span scratch = {NULL, count, like.type, NULL};
    if (span_bytes(&scratch) == 0 || like.type->is_phantom)
        return scratch;
    /* A user's function may assign whole elements, padding included, and expects their
     * alignment. */
    struct footprint footprint = span_footprint(&scratch);
    int64_t low = min_int64(footprint.low, like.type->lb) & -(int64_t) _Alignof(max_align_t);
    int64_t high = max_int64(footprint.high, like.type->lb + count * like.type->extent);
    /* What is reduced with shared memory has no meaning, and needs no real memory either. */
    size_t bytes = (size_t)(high - low);
    void *room = folded_stand_in(displaced(like.address, like.type->true_lb), bytes);
    scratch.address = displaced(room ? room : coll_allocate(coll, bytes), -low);
    return scratch;
}

struct span coll_scratch_copy(struct coll *coll, struct span original)
{
    struct span copy = coll_scratch(coll, original, original.count);
    coll_copy(coll, copy, original);
    return copy;
}

struct span coll_scratch_bytes(struct coll *coll, struct span like, int64_t bytes)
{
    return like.type->is_phantom ? span_phantom(bytes)
                                 : span_of_bytes(coll_allocate(coll, (size_t)bytes), bytes);
}

struct span coll_packed(struct coll *coll, struct span span, bool has_data)
{
    int64_t bytes = span_bytes(&span);
    if (span.type->is_dense && !span.type->is_phantom)
        return (struct span){displaced(span.address, span.type->true_lb), bytes, datatype_byte,
                             span.owner};
    struct span packed = coll_scratch_bytes(coll, span, bytes);
    if (has_data)
        coll_copy(coll, packed, span);
    return packed;
}

void coll_unpack(struct coll *coll, struct span span, struct span packed)
{
    if (!span.type->is_dense)
        coll_copy(coll, span, packed);
}

struct blocks coll_stage(struct coll *coll, const struct blocks *blocks, int first)
{
    if (!blocks->starts) {
        int64_t bytes = block_bytes(blocks, 0);
        return row_cut(coll_scratch_bytes(coll, blocks->span, bytes * coll->size), coll->size,
                       bytes);
    }
    int64_t *starts = coll_allocate(coll, ((size_t)coll->size + 1) * sizeof *starts);
    starts[0] = 0;
    for (int i = 0; i < coll->size; i++)
        starts[i + 1] = starts[i] + block_bytes(blocks, wrapped(coll, first + i));
    return (struct blocks){coll_scratch_bytes(coll, blocks->span, starts[coll->size]), coll->size,
                           .starts = starts};
}

static void copy_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                     int first, bool packing)
{
    for (int done = 0; done < coll->size;) {
        int block = wrapped(coll, first + done);
        int run = blocks->counts ? 1 : (int)min_int64(coll->size - block, coll->size - done);
        struct span staged = row_range(stage, done, done + run);
        struct span original =
            blocks->counts ? block_at(blocks, block) : row_range(blocks, block, block + run);
        coll_copy(coll, packing ? staged : original, packing ? original : staged);
        done += run;
    }
}

void coll_pack_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                   int first)
{
    copy_all(coll, stage, blocks, first, true);
}

void coll_unpack_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                     int first)
{
    copy_all(coll, stage, blocks, first, false);
}

struct blocks coll_begin_gathering(struct coll *coll, const struct coll_args *args)
{
    if (!args->receive.counts)
        return args->receive;
    struct blocks row = coll_stage(coll, &args->receive, 0);
    coll_copy(coll, block_at(&row, coll->rank), args->send.span);
    return row;
}

void coll_end_gathering(struct coll *coll, const struct coll_args *args, const struct blocks *row)
{
    if (args->receive.counts)
        coll_unpack_all(coll, row, &args->receive, 0);
}
