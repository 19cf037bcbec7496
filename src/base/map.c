#include "base/map.h"

#include "base/memory.h"

static size_t slot_mask(const struct map *map)
{
    return ((size_t)1 << map->slot_bits) - 1;
}

static size_t home_of(const struct map *map, uint64_t key)
{
    return hash_word(key) >> (64 - map->slot_bits);
}

/* The slot of the key, or the free slot where it would go. */
static struct map_slot *probe(const struct map *map, uint64_t key)
{
    size_t at = home_of(map, key);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & slot_mask(map);
    return &map->slots[at];
}

void *map_get(const struct map *map, uint64_t key)
{
    return map->count ? probe(map, key)->value : NULL;
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->slot_bits = old.slots ? old.slot_bits + 1 : 4;
    map->slots = memory_zeroed(slot_mask(map) + 1, sizeof *map->slots);
    for (size_t at = 0; old.slots && at <= slot_mask(&old); at++)
        if (old.slots[at].value)
            *probe(map, old.slots[at].key) = old.slots[at];
    map_destroy(&old);
}

/* Pulls back the later entries that had probed past the hole. */
static void close_hole(struct map *map, size_t hole)
{
    size_t mask = slot_mask(map);
    for (size_t at = (hole + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole].value = NULL;
}

void *map_set(struct map *map, uint64_t key, void *value)
{
    if (!map->slots || 2 * map->count > slot_mask(map))
        grow(map);
    struct map_slot *slot = probe(map, key);
    void *previous = slot->value;
    if (value) {
        map->count += !slot->value;
        *slot = (struct map_slot){key, value};
    } else if (slot->value) {
        map->count--;
        close_hole(map, (size_t)(slot - map->slots));
    }
    return previous;
}

void map_destroy(struct map *map)
{
    memory_free(map->slots);
}

uint64_t map_key_of_bytes(const void *bytes, size_t count)
{
    uint64_t key = count;
    for (size_t i = 0; i < count; i++)
        key = hash_word(key + ((const unsigned char *)bytes)[i]);
    return key;
}
