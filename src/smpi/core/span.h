/* A typed buffer, and all copying between buffers. It may lie in a swapped-out process. */
#pragma once

#include "base/copy.h"
#include "process/folded_memory.h"
#include "smpi/core/datatype.h"

#include <string.h>

struct span {
    char *address; /* as its owner sees it; may be MPI_BOTTOM */
    int64_t count;
    const struct datatype *type;
    struct process *owner; /* null for the simulator's own memory */
};

static inline int64_t span_bytes(const struct span *span)
{
    return span->count * span->type->size;
}

static inline struct span span_of_bytes(void *address, int64_t bytes)
{
    return (struct span){address, bytes, datatype_byte, NULL};
}

static inline struct span span_phantom(int64_t bytes)
{
    return (struct span){NULL, bytes, &datatype_phantom_byte, NULL};
}

/* Addresses are computed as integers, since they may start from a null MPI_BOTTOM. */
static inline char *displaced(const char *address, int64_t bytes)
{
    return (char *)((uintptr_t)address + (uintptr_t)bytes);
}

static inline struct span span_slice(struct span span, int64_t first, int64_t count)
{
    span.address = displaced(span.address, first * span.type->extent);
    span.count = count;
    return span;
}

/* The bytes that a non-empty span touches lie in [address + low, address + high). */
struct footprint {
    int64_t low, high;
};

static inline struct footprint span_footprint(const struct span *span)
{
    int64_t last = (span->count - 1) * span->type->extent;
    return (struct footprint){span->type->true_lb + min_int64(last, 0),
                              span->type->true_ub + max_int64(last, 0)};
}

/* Where the first `bytes` of a span of a dense type are now. */
static inline char *span_block(const struct span *span, int64_t bytes)
{
    return process_locate(span->owner, displaced(span->address, span->type->true_lb),
                          (size_t)bytes);
}

/* Between `bytes` of packed data and the same bytes of a span, from its packed byte `skip` on. */
void span_pack(const struct span *span, int64_t skip, int64_t bytes, void *packed);
void span_unpack(const struct span *span, int64_t skip, int64_t bytes, const void *packed);

/* span_copy(), for a target that will not be read before much else has been. */
void span_copy_past_cache(const struct span *to, const struct span *from, int64_t bytes);
/* span_copy(), to the target's packed byte `skip` and on. */
void span_copy_into(const struct span *to, int64_t skip, const struct span *from, int64_t bytes);
void span_copy_scattered(const struct span *to, const struct span *from, int64_t bytes);

/* Whether it lies wholly in folded memory that has no meaning. */
bool span_is_folded_away(const struct span *span);
static inline bool span_is_meaningless(const struct span *span)
{
    return UNLIKELY(folded_space.bytes) && span_is_folded_away(span);
}

/* Does the copy, if there is anything to copy. False if it is an ordinary one, still to be done. */
bool span_copy_folded(const struct span *to, const struct span *from, int64_t bytes);

/* Copies the first packed `bytes`, which both must have. */
static inline void span_copy(const struct span *to, const struct span *from, int64_t bytes)
{
    if (bytes == 0 || to->type->is_phantom || from->type->is_phantom)
        return;
    if (UNLIKELY(folded_space.bytes) && span_copy_folded(to, from, bytes))
        return;
    if (LIKELY(to->type->is_dense && from->type->is_dense)) {
        char *target = span_block(to, bytes);
        const char *source = span_block(from, bytes);
        if (LIKELY(target && source)) {
            copy_bytes(target, source, (size_t)bytes);
            return;
        }
    }
    span_copy_scattered(to, from, bytes);
}
