/* The one source of the simulator's memory. Running out ends the run: nothing returns NULL. */
#pragma once

#include "base/util.h"

enum { PAGE_BYTES = 4096, HUGE_PAGE_BYTES = 2 << 20 };

void *memory_allocate(size_t bytes) __attribute__((returns_nonnull));
void *memory_zeroed(size_t count, size_t item_bytes) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t bytes) __attribute__((returns_nonnull));
void *memory_duplicate(const void *source, size_t bytes) __attribute__((returns_nonnull));
void memory_free(void *memory);

/* Has this called first when memory runs out, with "ran out of memory: ...". It may return. */
void memory_on_exhaustion(void (*handler)(const char *what));
/* From now on, LeakSanitizer takes our blocks for in use, and so all that they point to. It would
 * not find them through our mappings. */
void memory_exempt_from_leak_checks(void);

enum page_use {
    PAGES_SPARSE, /* a page here and there: huge pages would multiply the footprint */
    PAGES_DENSE,  /* nearly all: huge pages save faults */
};

/* Zeroed pages that cost nothing until they are touched. */
void *memory_map(size_t bytes, enum page_use use) __attribute__((returns_nonnull));
void memory_unmap(void *memory, size_t bytes);

/* The end of the mapping of ours that holds the address, or null. O(mappings). */
const char *memory_mapping_end(const void *address);
/* From now on the mapping holds the program's data, and is not one of ours. */
void memory_disown(void *memory);
