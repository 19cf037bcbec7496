#include "process/segments.h"

#include "base/checkers.h"
#include "base/copy.h"
#include "base/digest.h"
#include "base/vector.h"
#include "process/large_segment.h"
#include "process/roster.h"

#include <string.h>

/* Above this, finding out which pages are in use costs less than copying them all. */
enum { MAX_SMALL_BYTES = 32 << 10 };

struct segment {
    char *start;
    size_t bytes;
    size_t offset;               /* of a small one, in a process's saved data */
    struct large_segment *large; /* null for a small one */
};

static VECTOR(struct segment) segments;
static VECTOR(char) clean_data; /* laid out like a process's saved data */

static inline const struct segment *find_overlapping(uintptr_t first, size_t bytes)
{
    vector_each (segment, &segments)
        if (first < (uintptr_t)segment->start + segment->bytes &&
            first + bytes > (uintptr_t)segment->start)
            return segment;
    return NULL;
}

bool process_is_private(const void *address, size_t bytes)
{
    return find_overlapping((uintptr_t)address, bytes) != NULL;
}

void segments_add_small(void *start, size_t bytes)
{
    if (roster.count == 1 || bytes == 0 || process_is_private(start, bytes))
        return;
    /* A saved variable keeps its alignment, for the sake of reductions. */
    const size_t alignment = _Alignof(max_align_t);
    size_t offset = clean_data.count + ((uintptr_t)start - clean_data.count) % alignment;
    vector_reserve(&clean_data, offset + bytes);
    copy_unchecked(clean_data.items + offset, start, bytes);
    clean_data.count = offset + bytes;
    vector_push(&segments, (struct segment){start, bytes, offset, NULL});
}

void segments_add(char *start, const char *zeros, const char *end)
{
    /* Valgrind follows a copy, but not a move of pages. */
    if (roster.count == 1 || end - start <= MAX_SMALL_BYTES || checker_is_valgrind()) {
        segments_add_small(start, (size_t)max_int64(end - start, 0));
        return;
    }
    /* The rest of a data segment's first and last page holds nothing that ever changes. */
    start -= (uintptr_t)start % PAGE_BYTES;
    size_t bytes = round_up((size_t)(end - start), PAGE_BYTES);
    size_t file_bytes = round_up((size_t)max_int64(zeros - start, 0), PAGE_BYTES);
    vector_push(&segments,
                (struct segment){start, bytes, 0, large_segment_create(start, bytes, file_bytes)});
}

/* Gives a process clean copies of the segments that were added since it last had any. */
RARELY_CALLED static void extend_saved_data(struct process *process)
{
    process->saved_data = memory_resize(process->saved_data, clean_data.count);
    memcpy(process->saved_data + process->saved_bytes, clean_data.items + process->saved_bytes,
           clean_data.count - process->saved_bytes);
    process->saved_bytes = (uint32_t)clean_data.count;
}

static inline char *saved_data_of(struct process *process)
{
    if (UNLIKELY(process->saved_bytes != clean_data.count))
        extend_saved_data(process);
    return process->saved_data;
}

size_t segments_bytes_each(void)
{
    return clean_data.count;
}

static ALWAYS_INLINE void copy_segment(void *to, const void *from, size_t bytes)
{
    if (checker_is_sanitizer())
        copy_unchecked(to, from, bytes);
    else
        copy_bytes(to, from, bytes);
}

void segments_swap(struct process *leaving, struct process *entering)
{
    char *out = leaving ? saved_data_of(leaving) : NULL;
    const char *in = saved_data_of(entering);
    vector_each (segment, &segments) {
        if (segment->large) {
            large_segment_swap(segment->large, entering->index);
            continue;
        }
        if (out)
            copy_segment(out + segment->offset, segment->start, segment->bytes);
        copy_segment(segment->start, in + segment->offset, segment->bytes);
    }
}

void *process_locate_saved(struct process *process, const void *address, size_t bytes)
{
    const struct segment *segment = find_overlapping((uintptr_t)address, bytes);
    if (!segment)
        return (void *)address;
    size_t offset = (uintptr_t)address - (uintptr_t)segment->start;
    if (offset > segment->bytes || bytes > segment->bytes - offset)
        return NULL;
    if (segment->large)
        return large_segment_locate(segment->large, process->index, offset, bytes);
    return saved_data_of(process) + segment->offset + offset;
}

uint64_t process_digest(const void *others, size_t bytes)
{
    uint64_t digest = digest_add(0, others, bytes);
    vector_each (segment, &segments)
        if (!segment->large)
            digest = digest_add(digest, segment->start, segment->bytes);
    return digest;
}
