/* memmove() for hot paths whose copies are mostly a few words. For those the C library's costs a
 * call, and its masked stores stall whoever reads the bytes next. */
#pragma once

#include "base/util.h"

#include <string.h>

/* Copies from `width` to twice `width` bytes, as two moves that may overlap. */
static ALWAYS_INLINE void copy_both_ends(char *to, const char *from, size_t bytes, size_t width)
{
    char head[32];
    char tail[32];
    memcpy(head, from, width);
    memcpy(tail, from + bytes - width, width);
    memcpy(to, head, width);
    memcpy(to + bytes - width, tail, width);
}

static ALWAYS_INLINE void copy_bytes(void *to, const void *from, size_t bytes)
{
    if (bytes > 64 || bytes < 4)
        memmove(to, from, bytes);
    else if (bytes > 32)
        copy_both_ends(to, from, bytes, 32);
    else if (bytes > 16)
        copy_both_ends(to, from, bytes, 16);
    else if (bytes >= 8)
        copy_both_ends(to, from, bytes, 8);
    else
        copy_both_ends(to, from, bytes, 4);
}

/* For a long copy whose target will have left the cache before it is read. The two may not overlap.
 * Going round the cache is then about a quarter faster than memcpy(); otherwise it is slower. */
void copy_past_cache(void *to, const void *from, size_t bytes);
