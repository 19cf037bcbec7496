/* Recycles the small objects of a simulation, so that a steady run asks the system for nothing.
 *
 * Blocks come in size classes, and a freed block serves only its own class. It keeps its contents
 * but for the first word; a block that was never used is all zeros. All zeros is an empty arena. */
#pragma once

#include "base/vector.h"

enum {
    ARENA_GRAIN = 64,         /* a cache line: the alignment and the step of the fine classes */
    ARENA_FINE_BYTES = 1024,  /* above this, classes double */
    ARENA_MAX_BYTES = 131072, /* above this, blocks come from the C library */
    ARENA_CLASSES = 24,
};

struct arena_chunk {
    void *start;
    size_t bytes;
};

struct arena {
    void *free_blocks[ARENA_CLASSES];
    char *unused;
    size_t unused_bytes;
    VECTOR(struct arena_chunk) chunks;
};

void *arena_carve(struct arena *arena, unsigned size_class) __attribute__((returns_nonnull));
/* Frees every block, in use or not, up to ARENA_MAX_BYTES. */
void arena_destroy(struct arena *arena);

static inline unsigned arena_class(size_t bytes)
{
    if (bytes <= ARENA_FINE_BYTES)
        return (unsigned)(bytes - (bytes > 0)) / ARENA_GRAIN;
    unsigned doublings = 63 - (unsigned)__builtin_clzl((bytes - 1) / ARENA_FINE_BYTES);
    return ARENA_FINE_BYTES / ARENA_GRAIN + doublings;
}

static inline void *arena_allocate(struct arena *arena, size_t bytes)
{
    if (bytes > ARENA_MAX_BYTES)
        return memory_allocate(bytes);
    unsigned size_class = arena_class(bytes);
    void **block = arena->free_blocks[size_class];
    if (UNLIKELY(!block))
        return arena_carve(arena, size_class);
    arena->free_blocks[size_class] = *block;
    return block;
}

/* `bytes` is what was asked of arena_allocate(). */
static inline void arena_free(struct arena *arena, void *block, size_t bytes)
{
    if (bytes > ARENA_MAX_BYTES) {
        memory_free(block);
        return;
    }
    void **first = &arena->free_blocks[arena_class(bytes)];
    __builtin_memcpy(block, first, sizeof *first);
    *first = block;
}

/* Blocks that are freed together. A null pointer is an empty list. */
struct arena_list {
    struct arena_list *next;
    size_t bytes;
    _Alignas(max_align_t) char data[];
};

static inline void *arena_list_add(struct arena *arena, struct arena_list **list, size_t bytes)
{
    struct arena_list *block = arena_allocate(arena, sizeof *block + bytes);
    block->next = *list;
    block->bytes = sizeof *block + bytes;
    *list = block;
    return block->data;
}

static inline void arena_list_free(struct arena *arena, struct arena_list *list)
{
    for (struct arena_list *next = NULL; list; list = next) {
        next = list->next;
        arena_free(arena, list, list->bytes);
    }
}
