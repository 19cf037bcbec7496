#include "process/large_segment.h"

#include "base/checkers.h"
#include "base/diag.h"
#include "base/memory_limits.h"
#include "base/vector.h"
#include "process/roster.h"
#include "process/written_pages.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAX_SCANNED_PAGES = 4096, /* looking for written pages among more takes as long as a move */
    NOBODY = -1,
};

struct slot_state {
    uint64_t changed; /* which of the copied pages it holds; its others are like the clean ones */
    bool is_whole;    /* it holds every page, as a move requires */
};

struct large_segment {
    char *live, *clean, *pool;
    size_t pages, moved_bytes, stride;
    int holder; /* whose data are live */
    bool moves;
    struct slot_state *slots;
    VECTOR(size_t) nonzero_pages; /* of the clean image */

    /* Until it moves: the pages that any process has written. */
    size_t copied[MAX_COPIED_PAGES];
    int copied_count;
    uint8_t *bit_of_page; /* position in `copied` plus one, or 0 */
    bool has_too_many;
    long scanned_epoch;
};

static const char zero_page[PAGE_BYTES];

static char *page_at(char *base, size_t page)
{
    return base + page * PAGE_BYTES;
}

static void copy_page(char *to, const char *from)
{
    copy_unchecked(to, from, PAGE_BYTES);
}

static bool pages_differ(const char *first, const char *second)
{
    return !equal_unchecked(first, second, PAGE_BYTES);
}

static char *slot_of(const struct large_segment *segment, int process)
{
    return segment->pool + (size_t)process * segment->stride;
}

static bool holds_page(const struct large_segment *segment, int process, size_t page)
{
    int bit = segment->bit_of_page ? segment->bit_of_page[page] : 0;
    return bit && (segment->slots[process].changed >> (bit - 1) & 1);
}

static void make_whole(struct large_segment *segment, int process)
{
    if (segment->slots[process].is_whole)
        return;
    vector_each (page, &segment->nonzero_pages)
        if (!holds_page(segment, process, *page))
            copy_page(page_at(slot_of(segment, process), *page), page_at(segment->clean, *page));
    segment->slots[process].is_whole = true;
}

static void move(const struct large_segment *segment, char *from, char *to, int flags)
{
    size_t bytes = segment->moved_bytes;
    if (mremap(from, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED | flags, to) == MAP_FAILED)
        panic("cannot swap %zu bytes of globals (this needs Linux 5.7): %s", bytes,
              strerror(errno));
}

/* The slot stays mapped, or malloc() could take its place. */
static void move_in(struct large_segment *segment, int process)
{
    make_whole(segment, process);
    move(segment, slot_of(segment, process), segment->live, MREMAP_DONTUNMAP);
}

RARELY_CALLED static void start_moving(struct large_segment *segment)
{
    segment->moves = true;
    if (segment->holder == NOBODY)
        return;
    char *slot = slot_of(segment, segment->holder);
    for (size_t page = 0; page < segment->pages; page++)
        if (pages_differ(page_at(segment->live, page), page_at(slot, page)))
            copy_page(page_at(slot, page), page_at(segment->live, page));
    segment->slots[segment->holder].is_whole = true;
    move_in(segment, segment->holder);
}

static void note_written(void *subject, size_t page)
{
    struct large_segment *segment = subject;
    if (segment->bit_of_page[page])
        return;
    if (segment->copied_count == MAX_COPIED_PAGES) {
        segment->has_too_many = true;
        return;
    }
    segment->copied[segment->copied_count++] = page;
    segment->bit_of_page[page] = (uint8_t)segment->copied_count;
}

static void find_written_pages(struct large_segment *segment)
{
    long epoch = written_pages_epoch();
    if (epoch == segment->scanned_epoch)
        return;
    segment->scanned_epoch = epoch;
    if (!written_pages_find(segment->live, segment->pages, note_written, segment) ||
        segment->has_too_many)
        start_moving(segment);
}

static void swap_by_copying(struct large_segment *segment, int entering)
{
    uint64_t *leaving_changed = &segment->slots[segment->holder].changed;
    uint64_t entering_changed = segment->slots[entering].changed;
    for (int i = 0; i < segment->copied_count; i++) {
        size_t page = segment->copied[i];
        uint64_t bit = UINT64_C(1) << i;
        char *live = page_at(segment->live, page);
        const char *clean = page_at(segment->clean, page);
        if ((*leaving_changed & bit) || pages_differ(live, clean)) {
            copy_page(page_at(slot_of(segment, segment->holder), page), live);
            *leaving_changed |= bit;
        }
        if (entering_changed & bit)
            copy_page(live, page_at(slot_of(segment, entering), page));
        else if (*leaving_changed & bit)
            copy_page(live, clean);
    }
}

void large_segment_swap(struct large_segment *segment, int entering)
{
    if (!segment->moves && segment->holder != NOBODY)
        find_written_pages(segment);
    if (segment->moves) {
        if (segment->holder != NOBODY)
            move(segment, segment->live, slot_of(segment, segment->holder), 0);
        move_in(segment, entering);
    } else if (segment->holder != NOBODY) {
        swap_by_copying(segment, entering);
    }
    segment->holder = entering;
}

char *large_segment_locate(struct large_segment *segment, int process, size_t offset, size_t bytes)
{
    char *slot = slot_of(segment, process);
    size_t end = round_up(offset + bytes, PAGE_BYTES) / PAGE_BYTES;
    for (size_t page = offset / PAGE_BYTES; page < end && !segment->moves; page++) {
        if (holds_page(segment, process, page))
            continue;
        note_written(segment, page);
        if (segment->has_too_many) {
            start_moving(segment);
            break;
        }
        copy_page(page_at(slot, page), page_at(segment->clean, page));
        segment->slots[process].changed |= UINT64_C(1) << (segment->bit_of_page[page] - 1);
    }
    if (segment->moves)
        make_whole(segment, process);
    return slot + offset;
}

static void keep_clean_image(struct large_segment *segment, size_t file_bytes)
{
    size_t bytes = segment->pages * PAGE_BYTES;
    segment->clean = memory_map(bytes, PAGES_SPARSE);
    unsigned char *in_memory = memory_allocate(segment->pages);
    bool knows = mincore(segment->live, bytes, in_memory) == 0;
    for (size_t page = 0; page < segment->pages; page++) {
        const char *live = page_at(segment->live, page);
        bool may_be_nonzero = page * PAGE_BYTES < file_bytes || !knows || (in_memory[page] & 1);
        if (may_be_nonzero && pages_differ(live, zero_page)) {
            copy_page(page_at(segment->clean, page), live);
            vector_push(&segment->nonzero_pages, page);
        }
    }
    memory_free(in_memory);
}

/* Linux moves a whole page table at once, but part of one page by page. So the moves also cover the
 * rest of the last table, if nothing else is there. That widens every slot, by an amount that
 * depends on where the loader put the segment, so it is not for small ones, nor under a limit on
 * addresses. */
static size_t claim_last_table(char *start, size_t bytes)
{
    size_t rest = -(uintptr_t)(start + bytes) % HUGE_PAGE_BYTES;
    bool is_claimed = rest > 0 && bytes > HUGE_PAGE_BYTES && !memory_limit_on_addresses().name &&
                      mmap(start + bytes, rest, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != MAP_FAILED;
    return is_claimed ? bytes + rest : bytes;
}

static void make_pool(struct large_segment *segment)
{
    size_t bytes = claim_last_table(segment->live, segment->pages * PAGE_BYTES);
    segment->moved_bytes = bytes;
    /* Tables move whole only when both ends are alike modulo the span of one. */
    segment->stride = bytes > HUGE_PAGE_BYTES ? round_up(bytes, HUGE_PAGE_BYTES) : bytes;
    size_t pool_bytes = segment->stride * (size_t)roster.count + 2 * (size_t)HUGE_PAGE_BYTES;
    char *pool = memory_map(pool_bytes, PAGES_SPARSE);
    if (checker_is_sanitizer())
        __lsan_register_root_region(pool, pool_bytes);
    /* Written once before any move, the pool is one memory object to the kernel. A slot that comes
     * back then merges with its neighbours, instead of costing a mapping. */
    *(volatile char *)pool = 0;
    memory_disown(pool);
    segment->pool = pool + ((uintptr_t)segment->live - (uintptr_t)pool) % HUGE_PAGE_BYTES;
}

struct large_segment *large_segment_create(char *start, size_t bytes, size_t file_bytes)
{
    struct large_segment *segment = memory_zeroed(1, sizeof *segment);
    segment->live = start;
    segment->pages = bytes / PAGE_BYTES;
    segment->holder = NOBODY;
    segment->slots = memory_zeroed((size_t)roster.count, sizeof *segment->slots);
    segment->moves = segment->pages > MAX_SCANNED_PAGES || !written_pages_available();
    if (!segment->moves) {
        segment->bit_of_page = memory_zeroed(segment->pages, 1);
        madvise(start, bytes, MADV_NOHUGEPAGE);
    }
    keep_clean_image(segment, file_bytes);
    make_pool(segment);
    if (process_resident)
        large_segment_swap(segment, process_resident->index);
    return segment;
}
