#include "base/name_table.h"

#include "base/text.h"

#include <string.h>

/* Leaves *key at the thing, or else at the first free key after the name's own. */
static void *probe(const struct name_table *table, const char *name, uint64_t *key)
{
    const char **thing = NULL;
    *key = map_key_of_bytes(name, strlen(name));
    while ((thing = map_get(&table->things, *key)) && !text_equals(*thing, name))
        ++*key;
    return (void *)thing;
}

void *name_table_find(const struct name_table *table, const char *name)
{
    uint64_t key = 0;
    return probe(table, name, &key);
}

void *name_table_add(struct name_table *table, void *thing)
{
    uint64_t key = 0;
    void *earlier = probe(table, *(const char **)thing, &key);
    if (!earlier)
        map_set(&table->things, key, thing);
    return earlier;
}
