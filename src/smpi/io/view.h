/* What a rank sees of a file: the bytes that its filetype covers, repeated from a displacement on.
 * A *position* counts those bytes; an *offset* counts all the bytes of the file. */
#pragma once

#include "smpi/core/datatype.h"

/* How the blocks of a type follow one another, from the best to the worst. */
enum block_order { BLOCKS_ASCEND, BLOCKS_OVERLAP, BLOCKS_DESCEND };

struct view {
    int64_t displacement;
    const struct datatype *filetype; /* as it lies in the file */
    int64_t mean_block;              /* in bytes, at least 1 */
    enum block_order order;          /* within one filetype */
};

/* Costs as much as the type's description, not its blocks. */
enum block_order block_order_of(const struct datatype *type);
/* Borrows the type. */
struct view view_of(int64_t displacement, const struct datatype *filetype);

/* Whether these positions have offsets that fit in 63 bits. */
bool view_reaches(const struct view *view, int64_t position, int64_t bytes);
/* Whether the offsets of these positions strictly increase. */
bool view_ascends(const struct view *view, int64_t position, int64_t bytes);

/* As datatype_block_at(). The filetype must not be empty. */
static inline struct type_block view_block_at(const struct view *view, int64_t position,
                                              int64_t most)
{
    struct type_block block = datatype_block_at(view->filetype, position, most);
    block.offset += view->displacement;
    return block;
}

static inline int64_t view_offset_of(const struct view *view, int64_t position)
{
    return view->filetype->size > 0 ? view_block_at(view, position, 1).offset : view->displacement;
}

/* How many of the `most` bytes from a position on lie before an offset. O(log most). */
int64_t view_bytes_before(const struct view *view, int64_t position, int64_t most, int64_t offset);
/* The first position that is not inside a file of this size. */
int64_t view_end(const struct view *view, int64_t file_size);
