#include "smpi/core/span.h"

enum { BOUNCE_BYTES = 32 << 10 };

/* Blocks of one size: at the `offsets` if there are any, and otherwise every `stride`. */
struct run {
    char *data;
    const int64_t *offsets;
    int64_t stride, count;
};

static ALWAYS_INLINE char *block_of(struct run run, int64_t i)
{
    return displaced(run.data, run.offsets ? run.offsets[i] : i * run.stride);
}

/* With `bytes` a constant, each block is a move or two instead of a call. */
static ALWAYS_INLINE void copy_loop(struct run run, char *packed, int64_t bytes, bool packing)
{
    typedef int64_t word __attribute__((aligned(1), may_alias));
    typedef int64_t two_words __attribute__((vector_size(16), aligned(1), may_alias));
    int64_t i = 0;
    /* Stores are the bottleneck, and one can take two doubles. */
    int64_t paired = packing && bytes == 8 ? run.count & ~1 : 0;
#pragma GCC unroll 2
    for (; i < paired; i += 2)
        *(two_words *)(packed + i * 8) =
            (two_words){*(word *)block_of(run, i), *(word *)block_of(run, i + 1)};
#pragma GCC unroll 4
    for (; i < run.count; i++)
        copy_bytes(packing ? packed + i * bytes : block_of(run, i),
                   packing ? block_of(run, i) : packed + i * bytes, (size_t)bytes);
}

static ALWAYS_INLINE void copy_by_size(struct run run, char *packed, int64_t bytes, bool packing)
{
    if (bytes == 8)
        copy_loop(run, packed, 8, packing);
    else if (bytes == 4)
        copy_loop(run, packed, 4, packing);
    else if (bytes == 16)
        copy_loop(run, packed, 16, packing);
    else if (bytes == 2)
        copy_loop(run, packed, 2, packing);
    else if (bytes == 1)
        copy_loop(run, packed, 1, packing);
    else
        copy_loop(run, packed, bytes, packing);
}

/* Each direction gets loops of its own. */
static ALWAYS_INLINE void copy_run(struct run run, char *packed, int64_t bytes, bool packing)
{
    if (run.count == 1 && !run.offsets)
        copy_bytes(packing ? packed : run.data, packing ? run.data : packed, (size_t)bytes);
    else if (packing)
        copy_by_size(run, packed, bytes, true);
    else
        copy_by_size(run, packed, bytes, false);
}

/* Whole turns of a piece, the first of which is at `data`. Nearly all bytes go this way. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
static void copy_turns(const struct piece *piece, char *data, int64_t turns, char *packed,
                       bool packing)
{
    const struct datatype *type = piece->type;
    if (!type) {
        copy_run((struct run){data, NULL, piece->stride, turns}, packed, piece->bytes, packing);
        return;
    }
    for (; turns > 0; turns--, data = displaced(data, piece->stride), packed += piece->bytes) {
        if (type->cell_offsets) {
            copy_run((struct run){data, type->cell_offsets, 0, type->size / type->cell_bytes},
                     packed, type->cell_bytes, packing);
            continue;
        }
        vector_each (inner, &type->pieces) {
            char *start = displaced(data, inner->offset);
            if (inner->type)
                copy_turns(inner, start, inner->count, packed + inner->packed_before, packing);
            else
                copy_run((struct run){start, NULL, inner->stride, inner->count},
                         packed + inner->packed_before, inner->bytes, packing);
        }
    }
}

static void walk_piece(const struct piece *piece, char *base, int64_t skip, int64_t bytes,
                       char *packed, bool packing);

/* Part of one element. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
static void walk_element(const struct datatype *type, char *base, int64_t skip, int64_t bytes,
                         char *packed, bool packing)
{
    const struct piece *piece = datatype_piece_at(type, skip);
    for (skip -= piece->packed_before; bytes > 0; piece++, skip = 0) {
        int64_t taken = min_int64(bytes, piece->count * piece->bytes - skip);
        walk_piece(piece, base, skip, taken, packed, packing);
        packed += taken;
        bytes -= taken;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
static void walk_piece(const struct piece *piece, char *base, int64_t skip, int64_t bytes,
                       char *packed, bool packing)
{
    int64_t turn = skip ? skip / piece->bytes : 0;
    skip -= turn * piece->bytes;
    while (bytes > 0) {
        char *data = displaced(base, piece->offset + turn * piece->stride);
        int64_t taken = min_int64(bytes, piece->bytes - skip);
        int64_t turns = taken == piece->bytes && bytes > taken ? bytes / taken : 1;
        if (taken == piece->bytes)
            copy_turns(piece, data, turns, packed, packing);
        else if (piece->type)
            walk_element(piece->type, data, skip, taken, packed, packing);
        else
            copy_run((struct run){data + skip, .count = 1}, packed, taken, packing);
        turn += turns;
        packed += turns * taken;
        bytes -= turns * taken;
        skip = 0;
    }
}

static void walk_span(const struct span *span, int64_t skip, int64_t bytes, char *packed,
                      bool packing)
{
    if (bytes == 0 || span->type->is_phantom)
        return;
    /* Only the elements concerned are located, which keeps a short message to a long buffer
     * cheap. */
    const struct datatype *type = span->type;
    bool is_whole = bytes == span_bytes(span);
    int64_t first = is_whole ? 0 : skip / type->size;
    struct span part = span_slice(
        *span, first, is_whole ? span->count : (skip + bytes - 1) / type->size - first + 1);
    struct footprint footprint = span_footprint(&part);
    char *low = process_locate(part.owner, displaced(part.address, footprint.low),
                               (size_t)(footprint.high - footprint.low));

    /* A type made from addresses can reach into both globals and heap. */
    struct process *resident = process_resident;
    if (!low)
        process_make_resident(part.owner);
    struct piece whole = {0, part.count, type->extent, type->size, 0, type};
    if (type->is_dense)
        whole = (struct piece){type->true_lb, 1, 0, span_bytes(&part), 0, NULL};
    walk_piece(&whole, low ? displaced(low, -footprint.low) : part.address,
               skip - first * type->size, bytes, packed, packing);
    if (!low)
        process_make_resident(resident);
}

void span_pack(const struct span *span, int64_t skip, int64_t bytes, void *packed)
{
    walk_span(span, skip, bytes, packed, true);
}

void span_unpack(const struct span *span, int64_t skip, int64_t bytes, const void *packed)
{
    walk_span(span, skip, bytes, (char *)packed, false);
}

/* Whether it is one block that no swap could move. */
static bool is_steady_block(const struct span *span, int64_t bytes)
{
    return span->type->is_dense &&
           (!span->owner ||
            !process_is_private(displaced(span->address, span->type->true_lb), (size_t)bytes));
}

void span_copy_into(const struct span *to, int64_t skip, const struct span *from, int64_t bytes)
{
    if (bytes == 0 || to->type->is_phantom || from->type->is_phantom)
        return;
    if (span_is_meaningless(to) || span_is_meaningless(from))
        return;
    if (is_steady_block(from, bytes)) {
        span_unpack(to, skip, bytes, span_block(from, bytes));
        return;
    }
    char *bounce = memory_allocate((size_t)min_int64(bytes, BOUNCE_BYTES));
    for (int64_t done = 0; done < bytes; done += BOUNCE_BYTES) {
        int64_t taken = min_int64(bytes - done, BOUNCE_BYTES);
        span_pack(from, done, taken, bounce);
        span_unpack(to, skip + done, taken, bounce);
    }
    memory_free(bounce);
}

void span_copy_scattered(const struct span *to, const struct span *from, int64_t bytes)
{
    if (is_steady_block(to, bytes))
        span_pack(from, 0, bytes, span_block(to, bytes));
    else
        span_copy_into(to, 0, from, bytes);
}

void span_copy_past_cache(const struct span *to, const struct span *from, int64_t bytes)
{
    bool are_blocks = to->type->is_dense && from->type->is_dense && !to->type->is_phantom &&
                      !from->type->is_phantom && !folded_space.bytes;
    char *target = are_blocks ? span_block(to, bytes) : NULL;
    const char *source = target ? span_block(from, bytes) : NULL;
    if (source && (target + bytes <= source || source + bytes <= target))
        copy_past_cache(target, source, (size_t)bytes);
    else
        span_copy(to, from, bytes);
}
