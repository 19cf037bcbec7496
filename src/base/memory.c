#include "base/memory.h"

#include "base/checkers.h"
#include "base/diag.h"
#include "base/memory_limits.h"
#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

struct mapping {
    const char *start;
    size_t bytes;
};

static VECTOR(struct mapping) mappings;
static void (*exhaustion_handler)(const char *what);
static bool is_never_a_leak;

void memory_on_exhaustion(void (*handler)(const char *what))
{
    exhaustion_handler = handler;
}

void memory_exempt_from_leak_checks(void)
{
    is_never_a_leak = checker_is_sanitizer();
}

/* The handler may run out in its turn, and then what was said of the first time must do. */
RARELY_CALLED static _Noreturn void run_out(size_t bytes)
{
    static char what[256];
    if (!*what) {
        struct memory_limit limit = memory_limit_on_addresses();
        int length = snprintf(what, sizeof what,
                              "ran out of memory: the system refused %zu KiB more", bytes >> 10);
        if (limit.name)
            snprintf(what + length, sizeof what - (size_t)length,
                     "\n  hint: %s allows %.0f KiB; raise that, or lower --cfg=contexts/stack-size",
                     limit.name, limit.bytes / 1024);
        if (exhaustion_handler)
            exhaustion_handler(what);
    }
    fprintf(stderr, "smpirun: error: the run %s\n", what);
    syscall(SYS_exit_group, EXIT_RUN_FAILED); /* _exit() would end one rank */
    __builtin_unreachable();
}

static void *require(void *memory, size_t bytes)
{
    if (!memory)
        run_out(bytes);
    if (UNLIKELY(is_never_a_leak))
        __lsan_ignore_object(memory);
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
    if (memory == MAP_FAILED)
        run_out(bytes);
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
