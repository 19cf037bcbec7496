#include "base/heap.h"

static inline bool precedes(struct heap_entry a, struct heap_entry b)
{
    if (UNLIKELY(a.key == b.key))
        return a.node->sequence < b.node->sequence;
    return a.key < b.key;
}

static inline void put(struct heap_entry *entries, size_t place, struct heap_entry entry)
{
    entries[place] = entry;
    entry.node->place = place;
}

static inline void rise(struct heap_entry *entries, size_t place, struct heap_entry entry)
{
    while (place > 0 && precedes(entry, entries[(place - 1) / 2])) {
        put(entries, place, entries[(place - 1) / 2]);
        place = (place - 1) / 2;
    }
    put(entries, place, entry);
}

/* Fills the hole at `place` with `entry`, wherever that belongs. */
static void settle(struct heap *heap, size_t place, struct heap_entry entry)
{
    struct heap_entry *entries = heap->entries.items;
    size_t count = heap->entries.count;
    for (size_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
        if (child + 1 < count)
            child += precedes(entries[child + 1], entries[child]);
        if (!precedes(entries[child], entry))
            break;
        put(entries, place, entries[child]);
        place = child;
    }
    rise(entries, place, entry);
}

void heap_insert(struct heap *heap, struct heap_node *node, double key)
{
    node->sequence = heap->next_sequence++;
    vector_reserve(&heap->entries, heap->entries.count + 1);
    rise(heap->entries.items, heap->entries.count++, (struct heap_entry){key, node});
}

void heap_remove(struct heap *heap, struct heap_node *node)
{
    if (node->place != --heap->entries.count)
        settle(heap, node->place, heap->entries.items[heap->entries.count]);
}

void heap_rekey(struct heap *heap, struct heap_node *node, double key)
{
    node->sequence = heap->next_sequence++;
    settle(heap, node->place, (struct heap_entry){key, node});
}
