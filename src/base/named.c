#include "base/named.h"

#include "base/text.h"

#include <string.h>

struct record {
    char *name;
    struct record *next_alike; /* under the same key */
    _Alignas(max_align_t) char data[];
};

void *named_record(struct map *records, const char *name, size_t bytes)
{
    uint64_t key = map_key_of_bytes(name, strlen(name));
    struct record *record = map_get(records, key);
    while (record && !text_equals(record->name, name))
        record = record->next_alike;
    if (!record) {
        record = memory_zeroed(1, sizeof *record + bytes);
        record->name = text_copy(name);
        record->next_alike = map_set(records, key, record);
    }
    return record->data;
}
