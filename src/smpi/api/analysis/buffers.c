#include "smpi/api/analysis/buffers.h"

#include "base/digest.h"

#include <search.h>

enum {
    MAX_DETAILED_BYTES = 1024, /* a longer scattered span starts as an outline */
    MAX_BLOCKS = 1 << 20,      /* of one span; the rest goes unwatched */
};

struct claim {
    uintptr_t start, end;
    struct buffer_use *use;
    const struct span
        *outlined; /* if set, the claim stands for its blocks until it meets another */
    bool is_entered;
};

/* The claims of a book are disjoint, so any that overlaps counts as equal. */
static int compare_claims(const void *first, const void *second)
{
    const struct claim *a = first;
    const struct claim *b = second;
    return (a->start >= b->end) - (b->start >= a->end);
}

struct buffer_use *buffer_use_create(struct rank *rank, struct buffer_book *book)
{
    return memory_duplicate(&(struct buffer_use){rank, book, rank_call_site(rank)},
                            sizeof(struct buffer_use));
}

void buffer_use_add(struct buffer_use *use, struct span span, bool is_written)
{
    /* Shared memory is meant to be overwritten by anyone. */
    if (!span.type || span.type->is_phantom || !span.owner || span_bytes(&span) == 0 ||
        folded_contains(displaced(span.address, span.type->true_lb)))
        return;
    if (is_written)
        vector_push(&use->written, span);
    else
        vector_push(&use->read, span);
}

static _Noreturn void refuse(const struct claim *ours, const struct claim *theirs, const char *deed)
{
    uintptr_t address = ours->start > theirs->start ? ours->start : theirs->start;
    if (theirs->use == ours->use)
        rank_fail(ours->use->rank, EXIT_RUN_FAILED,
                  "%s address %#lx, which the same call also receives into", deed, address);
    rank_fail(ours->use->rank, EXIT_RUN_FAILED,
              "%s address %#lx, which %s still receives into\n"
              "  hint: complete that request first, or use another buffer",
              deed, address, call_site_text(theirs->use->site));
}

static void stake_blocks(struct buffer_use *use, const struct span *span, bool is_written);

/* Only what is written is entered in the book. */
// NOLINTNEXTLINE(misc-no-recursion): an outline gives way to blocks, which are no outlines
static void stake(struct claim claim, bool is_written)
{
    void **tree = &claim.use->book->tree;
    for (struct claim **found = NULL; (found = tfind(&claim, tree, compare_claims));) {
        struct claim *other = *found;
        if (other->outlined) {
            tdelete(other, tree, compare_claims);
            other->is_entered = false;
            stake_blocks(other->use, other->outlined, true);
        } else if (claim.outlined) {
            stake_blocks(claim.use, claim.outlined, is_written);
            return;
        } else {
            refuse(&claim, other, is_written ? "receives into" : "sends from");
        }
    }
    if (!is_written)
        return;
    vector_push(&claim.use->claims, memory_duplicate(&claim, sizeof claim));
    vector_last(&claim.use->claims)->is_entered =
        tsearch(vector_last(&claim.use->claims), tree, compare_claims) != NULL;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void stake_blocks(struct buffer_use *use, const struct span *span, bool is_written)
{
    int64_t bytes = span_bytes(span);
    for (int64_t done = 0, count = 0; done < bytes && count < MAX_BLOCKS; count++) {
        struct type_block block = datatype_block_at(span->type, done, bytes - done);
        uintptr_t start = (uintptr_t)displaced(span->address, block.offset);
        stake((struct claim){start, start + (uintptr_t)block.bytes, use}, is_written);
        done += block.bytes;
    }
}

static void stake_span(struct buffer_use *use, const struct span *span, bool is_written)
{
    if (span->type->is_dense || span_bytes(span) <= MAX_DETAILED_BYTES) {
        stake_blocks(use, span, is_written);
        return;
    }
    struct footprint outline = span_footprint(span);
    stake((struct claim){(uintptr_t)displaced(span->address, outline.low),
                         (uintptr_t)displaced(span->address, outline.high), use, span},
          is_written);
}

void buffer_use_claim(struct buffer_use *use)
{
    vector_each (span, &use->written)
        stake_span(use, span, true);
    vector_each (span, &use->read)
        if (use->book->tree)
            stake_span(use, span, false);
}

static void release_claims(struct buffer_use *use)
{
    vector_each (claim, &use->claims) {
        if ((*claim)->is_entered)
            tdelete(*claim, &use->book->tree, compare_claims);
        memory_free(*claim);
    }
    use->claims.count = 0;
}

static uint64_t digest_of(const struct buffer_use *use)
{
    static char packed[1 << 16]; /* not on a rank's stack, which may be small */
    uint64_t digest = 0;
    if (use->rank->world->config->shared_malloc == SHARED_LOCALLY)
        return digest; /* other ranks may write to the buffer, and nothing tells which it is */
    vector_each (span, &use->read) {
        for (int64_t done = 0, step = 0; done < span_bytes(span); done += step) {
            step = min_int64(span_bytes(span) - done, sizeof packed);
            span_pack(span, done, step, packed);
            digest = digest_add(digest, packed, (size_t)step);
        }
    }
    return digest;
}

void buffer_use_begin(struct buffer_use *use)
{
    use->site = rank_call_site(use->rank);
    buffer_use_claim(use);
    use->digest = digest_of(use);
    use->has_begun = true;
}

void buffer_use_end(struct buffer_use *use)
{
    if (use->has_begun && digest_of(use) != use->digest)
        rank_fail(use->rank, EXIT_RUN_FAILED,
                  "has changed the buffer that %s was still sending\n"
                  "  hint: leave a buffer alone until its request is complete",
                  call_site_text(use->site));
    use->has_begun = false;
    release_claims(use);
}

void buffer_use_destroy(struct buffer_use *use)
{
    if (!use)
        return;
    release_claims(use);
    vector_free(&use->read);
    vector_free(&use->written);
    vector_free(&use->claims);
    memory_free(use);
}
