/* A buffer seen as one block for each rank. Only uneven blocks need arrays of size P. */
#pragma once

#include "smpi/core/span.h"

/* With `counts`, blocks lie anywhere. Without, they follow each other and form a row, of which any
 * range is a span. */
struct blocks {
    struct span span; /* a row's whole */
    int number;
    bool repeats;          /* every block is the whole span */
    bool are_paired;       /* the `longer` blocks are twice as long instead */
    int64_t step;          /* elements from one block of a row to the next, unless `starts` says */
    int64_t longer;        /* so many of the first blocks have one element more */
    const int64_t *starts; /* in elements; a row has one more, its end */
    const int64_t *counts;
    const struct datatype *const *types; /* one for each block; `starts` is then in bytes */
};

/* Blocks of `step` elements. Those past the span's end are empty, and the last takes what is
 * left. */
static inline struct blocks row_cut(struct span span, int number, int64_t step)
{
    return (struct blocks){span, number, .step = step};
}

/* Blocks that differ by one element at most. */
static inline struct blocks row_even(struct span span, int number)
{
    return (struct blocks){span, number, .step = span.count / number,
                           .longer = span.count % number};
}

/* Blocks of `step` elements but for the last, which may be shorter. There is at least one. */
static inline struct blocks row_segments(struct span span, int64_t step)
{
    return row_cut(span, span.count > step ? (int)((span.count - 1) / step + 1) : 1, step);
}

/* `number` blocks like `first`. */
static inline struct blocks row_of(struct span first, int number)
{
    return row_cut(span_slice(first, 0, first.count * number), number, first.count);
}

static inline struct blocks blocks_repeating(struct span span)
{
    return (struct blocks){span, .repeats = true};
}

static inline int64_t row_start(const struct blocks *row, int block)
{
    if (row->starts)
        return row->starts[block];
    int64_t more = min_int64(block, row->longer) * (row->are_paired ? row->step : 1);
    return block == row->number ? row->span.count
                                : min_int64(block * row->step + more, row->span.count);
}

/* Blocks [first, end), as far as the row has them. */
static inline struct span row_range(const struct blocks *row, int first, int end)
{
    int64_t start = row_start(row, first < row->number ? first : row->number);
    return span_slice(row->span, start,
                      row_start(row, end < row->number ? end : row->number) - start);
}

static inline struct span block_at(const struct blocks *blocks, int block)
{
    if (blocks->repeats)
        return blocks->span;
    if (!blocks->counts || !blocks->starts)
        return row_range(blocks, block, block + 1);
    if (!blocks->types)
        return span_slice(blocks->span, blocks->starts[block], blocks->counts[block]);
    return (struct span){displaced(blocks->span.address, blocks->starts[block]),
                         blocks->counts[block], blocks->types[block], blocks->span.owner};
}

static inline int64_t block_bytes(const struct blocks *blocks, int block)
{
    struct span span = block_at(blocks, block);
    return span_bytes(&span);
}
