/* A hash table from 64-bit keys to non-null pointers. All zeros is an empty map. */
#pragma once

#include "base/util.h"

struct map_slot {
    uint64_t key;
    void *value;
};

struct map {
    struct map_slot *slots;
    size_t count;
    unsigned slot_bits;
};

/* Null when the key is absent. */
void *map_get(const struct map *map, uint64_t key);
/* Returns the previous value. A null one removes the key. */
void *map_set(struct map *map, uint64_t key, void *value);
void map_destroy(struct map *map);

/* A key for arbitrary bytes. Different bytes may share one, so compare what is found. It also
 * seeds random profiles, whose results would move if it changed. */
uint64_t map_key_of_bytes(const void *bytes, size_t count);
