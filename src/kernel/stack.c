#include "kernel/stack.h"

#include "base/checkers.h"

#include <sys/mman.h>

#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102
#endif

enum {
    MAPPING_BYTES = 1 << 30,
    MAX_PROTECTED_STACKS = 16384, /* takes half of Linux's default of 65,530 mappings */
    CANARY_WORDS = 32,
    SMALL_STACK_BYTES = 256 << 10,
};

static size_t slice_bytes(const struct stack_pool *pool)
{
    return pool->guard_bytes + pool->stack_bytes;
}

/* Mappings double up to a limit, so that a run of two ranks fits under a small "ulimit -v". */
static size_t slices_in_mapping(const struct stack_pool *pool, size_t mapping)
{
    int64_t most = max_int64(1, MAPPING_BYTES / (int64_t)slice_bytes(pool));
    return (size_t)min_int64(most, (int64_t)2 << min_int64((int64_t)mapping, 30));
}

static void install_guard(struct stack_pool *pool, char *guard)
{
    /* Valgrind does not know of markers, and would read them in its search for leaks. */
    if (pool->guard == GUARD_MARKER &&
        (checker_is_valgrind() || madvise(guard, pool->guard_bytes, MADV_GUARD_INSTALL) != 0))
        pool->guard = GUARD_MPROTECT;
    if (pool->guard == GUARD_MPROTECT &&
        (pool->made >= MAX_PROTECTED_STACKS || mprotect(guard, pool->guard_bytes, PROT_NONE) != 0))
        pool->guard = GUARD_CANARY;
}

struct stack stack_acquire(struct stack_pool *pool)
{
    if (pool->spare.count > 0) {
        /* To Valgrind, what a stack has once given up is out of bounds. */
        checker_note_defined(vector_last(&pool->spare).bottom + pool->stack_bytes - PAGE_BYTES,
                             PAGE_BYTES);
        return vector_pop(&pool->spare);
    }
    if (pool->unused_slices == 0) {
        pool->unused_slices = slices_in_mapping(pool, pool->mappings.count);
        vector_push(&pool->mappings,
                    memory_map(pool->unused_slices * slice_bytes(pool), PAGES_SPARSE));
    }
    char *slice = vector_last(&pool->mappings) + --pool->unused_slices * slice_bytes(pool);
    install_guard(pool, slice);
    checker_note_stack(slice + pool->guard_bytes, pool->stack_bytes);
    pool->made++;
    return (struct stack){slice + pool->guard_bytes, pool->guard == GUARD_CANARY};
}

void stack_release(struct stack_pool *pool, struct stack stack)
{
    /* The guards of frames that never returned. Only a small stack is ever taken from its actor. */
    size_t bytes = (size_t)min_int64((int64_t)pool->stack_bytes, SMALL_STACK_BYTES);
    if (checker_is_sanitizer())
        __asan_unpoison_memory_region(stack.bottom + pool->stack_bytes - bytes, bytes);
    vector_push(&pool->spare, stack);
}

void stack_pool_destroy(struct stack_pool *pool)
{
    for (size_t i = 0; i < pool->mappings.count; i++)
        memory_unmap(pool->mappings.items[i], slices_in_mapping(pool, i) * slice_bytes(pool));
    vector_free(&pool->mappings);
    vector_free(&pool->spare);
}

bool stack_overflowed(struct stack stack)
{
    const uint64_t *canary = (const uint64_t *)stack.bottom - CANARY_WORDS;
    uint64_t written = 0;
    for (int i = 0; i < CANARY_WORDS; i++)
        written |= canary[i];
    return written != 0;
}
