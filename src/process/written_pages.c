#include "process/written_pages.h"

#include "base/memory.h"
#include "process/libc/interpose.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

/* Bits of an entry of /proc/self/pagemap, from the kernel's admin guide. */
#define PAGE_PRESENT (UINT64_C(1) << 63)
#define PAGE_SWAPPED (UINT64_C(1) << 62)
#define PAGE_OF_FILE (UINT64_C(1) << 61)

static int pagemap = -1;

/* The first write to a page is a page fault. */
long written_pages_epoch(void)
{
    struct rusage usage = {0};
    REAL(getrusage)(RUSAGE_SELF, &usage);
    return usage.ru_minflt + usage.ru_majflt;
}

bool written_pages_find(const char *start, size_t pages, void (*found)(void *subject, size_t page),
                        void *subject)
{
    static uint64_t entries[1024]; /* not on a rank's stack, whose pages would stay in use */
    for (size_t first = 0; first < pages; first += LENGTH(entries)) {
        size_t count = (size_t)min_int64((int64_t)(pages - first), LENGTH(entries));
        off_t offset = (off_t)(((uintptr_t)start / PAGE_BYTES + first) * sizeof *entries);
        ssize_t bytes = (ssize_t)(count * sizeof *entries);
        if (pread(pagemap, entries, (size_t)bytes, offset) != bytes)
            return false;
        for (size_t i = 0; i < count; i++)
            if ((entries[i] & (PAGE_PRESENT | PAGE_SWAPPED)) && !(entries[i] & PAGE_OF_FILE))
                found(subject, first + i);
    }
    return true;
}

static void mark_page(void *mask, size_t page)
{
    *(unsigned *)mask |= 1U << page;
}

/* Sandboxes hide or fake both sources, so try them on a known case. */
bool written_pages_available(void)
{
    if (pagemap < 0)
        pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    volatile char *pages = memory_map(2 * (size_t)PAGE_BYTES, PAGES_SPARSE);
    long before = written_pages_epoch();
    pages[PAGE_BYTES] = 1;
    unsigned mask = 0;
    bool works = written_pages_epoch() != before &&
                 written_pages_find((char *)pages, 2, mark_page, &mask) && mask == 2;
    memory_unmap((char *)pages, 2 * (size_t)PAGE_BYTES);
    return works;
}
