#include "base/memory.h"

#include "base/diag.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct mapping {
    const char *start;
    size_t bytes;
};

static VECTOR(struct mapping) mappings;

static void *require(void *memory, size_t bytes)
{
    if (!memory)
        panic("out of memory: the system refused %zu more bytes", bytes);
    return memory;
}

void *memory_allocate(size_t bytes)
{
    return require(malloc(bytes ? bytes : 1), bytes);
}

void *memory_zeroed(size_t count, size_t item_bytes)
{
    return require(calloc(count ? count : 1, item_bytes), count * item_bytes);
}

void *memory_resize(void *memory, size_t bytes)
{
    return require(realloc(memory, bytes ? bytes : 1), bytes);
}

void *memory_duplicate(const void *source, size_t bytes)
{
    void *copy = memory_allocate(bytes);
    return bytes ? memcpy(copy, source, bytes) : copy;
}

void memory_free(void *memory)
{
    free(memory);
}

void *memory_map(size_t bytes, enum page_use use)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    require(memory == MAP_FAILED ? NULL : memory, bytes);
    if (bytes >= HUGE_PAGE_BYTES)
        madvise(memory, bytes, use == PAGES_DENSE ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    vector_push(&mappings, (struct mapping){memory, round_up(bytes, PAGE_BYTES)});
    return memory;
}

void memory_unmap(void *memory, size_t bytes)
{
    memory_disown(memory);
    munmap(memory, bytes);
}

const char *memory_mapping_end(const void *address)
{
    vector_each (mapping, &mappings)
        if ((uintptr_t)address - (uintptr_t)mapping->start < mapping->bytes)
            return mapping->start + mapping->bytes;
    return NULL;
}

void memory_disown(void *memory)
{
    size_t place = mappings.count;
    while (place > 0 && mappings.items[place - 1].start != memory)
        place--;
    if (place > 0)
        mappings.items[place - 1] = vector_pop(&mappings);
}
