/* A priority queue whose members know their place, so that any of them can move or leave in
 * O(log n). The lowest key comes first; among equal keys, the earliest to be given its key.
 * All zeros is an empty heap. */
#pragma once

#include "base/vector.h"

struct heap_node {
    uint64_t sequence;
    size_t place;
};

struct heap_entry {
    double key;
    struct heap_node *node;
};

struct heap {
    VECTOR(struct heap_entry) entries;
    uint64_t next_sequence;
};

void heap_insert(struct heap *heap, struct heap_node *node, double key);
void heap_remove(struct heap *heap, struct heap_node *node);
void heap_rekey(struct heap *heap, struct heap_node *node, double key);

/* `heir` takes the place, key and seniority of `node`, which leaves. O(1). */
static inline void heap_replace(struct heap *heap, struct heap_node *node, struct heap_node *heir)
{
    *heir = *node;
    heap->entries.items[node->place].node = heir;
}

static inline size_t heap_size(const struct heap *heap)
{
    return heap->entries.count;
}

static inline struct heap_entry heap_first(const struct heap *heap)
{
    return heap->entries.items[0];
}

static inline double heap_key(const struct heap *heap, const struct heap_node *node)
{
    return heap->entries.items[node->place].key;
}

static inline void heap_destroy(struct heap *heap)
{
    vector_free(&heap->entries);
}
