#include "base/named.h"

#include "base/text.h"

struct record {
    char *name;
    _Alignas(max_align_t) char data[];
};

void *named_record(struct name_table *records, const char *name, size_t bytes)
{
    struct record *record = name_table_find(records, name);
    if (!record) {
        record = memory_zeroed(1, sizeof *record + bytes);
        record->name = text_copy(name);
        name_table_add(records, record);
    }
    return record->data;
}
