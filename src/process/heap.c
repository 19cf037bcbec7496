#include "process/heap.h"

#include "base/memory.h"
#include "base/memory_limits.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_HEAP_BYTES = 256 << 20,
    MAX_HEAP_BLOCK_BYTES = 32 << 20, /* the most that M_MMAP_THRESHOLD may be */
    DEFAULT_TOP_PAD_BYTES = 128 << 10,
};

void heap_use_huge_pages(void)
{
    if (memory_limit_on_addresses().name)
        return;
    mallopt(M_MMAP_THRESHOLD, MAX_HEAP_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * HUGE_HEAP_BYTES);

    /* One request beyond what the heap has left makes it grow by the whole padding. */
    char *start = sbrk(0);
    mallopt(M_TOP_PAD, HUGE_HEAP_BYTES);
    void *volatile block = memory_allocate(mallinfo2().arena + PAGE_BYTES);
    memory_free(block);
    mallopt(M_TOP_PAD, DEFAULT_TOP_PAD_BYTES);

    /* A short run does not pay for clearing a huge page. */
    start += round_up((uintptr_t)start, PAGE_BYTES) - (uintptr_t)start + HUGE_PAGE_BYTES / 2;
    char *end = sbrk(0);
    if (end > start)
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}
