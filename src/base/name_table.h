/* Finds things by name. Each thing is a struct whose first member is its `const char *` name.
 * Nothing is ever removed. All zeros is an empty table. */
#pragma once

#include "base/map.h"

struct name_table {
    struct map things;
};

/* Null when the name is absent. */
void *name_table_find(const struct name_table *table, const char *name);
/* If a thing has that name already, returns it and adds nothing. */
void *name_table_add(struct name_table *table, void *thing);

static inline void name_table_destroy(struct name_table *table)
{
    map_destroy(&table->things);
}
