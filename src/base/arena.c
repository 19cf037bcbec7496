#include "base/arena.h"

enum { FIRST_CHUNK_BYTES = 256 << 10, LARGE_CHUNK_BYTES = 16 << 20 };

static size_t class_bytes(unsigned size_class)
{
    const unsigned fine_classes = ARENA_FINE_BYTES / ARENA_GRAIN;
    if (size_class < fine_classes)
        return (size_t)(size_class + 1) * ARENA_GRAIN;
    return (size_t)ARENA_FINE_BYTES << (size_class - fine_classes + 1);
}

void *arena_carve(struct arena *arena, unsigned size_class)
{
    size_t bytes = class_bytes(size_class);
    if (arena->unused_bytes < bytes) {
        /* A short run does not pay for clearing a huge page. */
        arena->unused_bytes = arena->chunks.count ? LARGE_CHUNK_BYTES : FIRST_CHUNK_BYTES;
        arena->unused = memory_map(arena->unused_bytes, PAGES_DENSE);
        vector_push(&arena->chunks, (struct arena_chunk){arena->unused, arena->unused_bytes});
    }
    void *block = arena->unused;
    arena->unused += bytes;
    arena->unused_bytes -= bytes;
    return block;
}

void arena_destroy(struct arena *arena)
{
    vector_each (chunk, &arena->chunks)
        memory_unmap(chunk->start, chunk->bytes);
    vector_free(&arena->chunks);
}
