#include "smpi/io/view.h"

/* Of a run of blocks: where its first one starts, and where its last one starts and ends. */
struct outline {
    int64_t first, last, end, blocks;
    enum block_order order;
};

static enum block_order worse(enum block_order a, enum block_order b)
{
    return a > b ? a : b;
}

static struct outline shifted(struct outline outline, int64_t bytes)
{
    outline.first += bytes;
    outline.last += bytes;
    outline.end += bytes;
    return outline;
}

static struct outline joined(struct outline a, struct outline b)
{
    enum block_order seam = b.first < a.last  ? BLOCKS_DESCEND
                            : b.first < a.end ? BLOCKS_OVERLAP
                                              : BLOCKS_ASCEND;
    return (struct outline){a.first, b.last, b.end, a.blocks + b.blocks,
                            worse(seam, worse(a.order, b.order))};
}

/* Requires a type that is not empty. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
static struct outline outline_of(const struct datatype *type)
{
    if (type->is_dense)
        return (struct outline){type->true_lb, type->true_lb, type->true_ub, 1};
    struct outline whole = {0};
    vector_each (piece, &type->pieces) {
        struct outline loop =
            piece->type ? outline_of(piece->type) : (struct outline){0, 0, piece->bytes, 1};
        loop = shifted(loop, piece->offset);
        if (piece->count > 1) {
            struct outline last = shifted(loop, (piece->count - 1) * piece->stride);
            enum block_order order = joined(loop, shifted(loop, piece->stride)).order;
            loop = (struct outline){loop.first, last.last, last.end, loop.blocks * piece->count,
                                    order};
        }
        whole = whole.blocks ? joined(whole, loop) : loop;
    }
    return whole;
}

enum block_order block_order_of(const struct datatype *type)
{
    return view_of(0, type).order;
}

struct view view_of(int64_t displacement, const struct datatype *filetype)
{
    struct outline outline = filetype->size > 0 ? outline_of(filetype) : (struct outline){0};
    int64_t mean_block = max_int64(filetype->size / max_int64(outline.blocks, 1), 1);
    return (struct view){displacement, filetype, mean_block, outline.order};
}

bool view_reaches(const struct view *view, int64_t position, int64_t bytes)
{
    const struct datatype *type = view->filetype;
    int64_t end = 0;
    return !__builtin_add_overflow(position, bytes, &end) &&
           !__builtin_mul_overflow(max_int64(end - 1, 0) / max_int64(type->size, 1), type->extent,
                                   &end) &&
           !__builtin_add_overflow(end, type->true_ub, &end) &&
           !__builtin_add_overflow(end, view->displacement, &end);
}

bool view_ascends(const struct view *view, int64_t position, int64_t bytes)
{
    const struct datatype *type = view->filetype;
    return bytes == 0 ||
           (view->order == BLOCKS_ASCEND && (type->extent >= type->true_ub - type->true_lb ||
                                             position % type->size + bytes <= type->size));
}

int64_t view_bytes_before(const struct view *view, int64_t position, int64_t most, int64_t offset)
{
    if (most == 0 || view_offset_of(view, position + most - 1) < offset)
        return most;
    int64_t low = 0;
    for (int64_t high = most - 1; low < high;) {
        int64_t middle = low + (high - low) / 2;
        if (view_offset_of(view, position + middle) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int64_t view_end(const struct view *view, int64_t file_size)
{
    const struct datatype *type = view->filetype;
    int64_t visible = max_int64(file_size - view->displacement, 0);
    int64_t most = type->size;
    if (type->extent > 0 && __builtin_mul_overflow(visible / type->extent + 1, type->size, &most))
        most = visible;
    return view_bytes_before(view, 0, most, file_size);
}
