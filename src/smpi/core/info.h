/* Info objects: keys with values, in the order in which they were first set. A null pointer reads
 * as an empty one. Lookups are O(keys). */
#pragma once

#include "base/vector.h"

struct info_entry {
    char *key, *value;
};

struct info {
    VECTOR(struct info_entry) entries;
};

/* A new object. Null gives an empty one. */
struct info *info_copy(const struct info *info);
void info_free(struct info *info);

/* Null if the key is not set. */
const char *info_get(const struct info *info, const char *key);
bool info_is_true(const struct info *info, const char *key);
void info_set(struct info *info, const char *key, const char *value);
/* False if the key was not set. */
bool info_delete(struct info *info, const char *key);

/* The hints that an object understands, as a table that ends with a null key. */
struct hint {
    const char *key;
    const char *otherwise; /* its default; null to leave it out until it is set */
};

/* Adds to *kept the entries of `given` that the table names. *kept stays null until there is one.
 */
void info_keep_hints(struct info **kept, const struct info *given, const struct hint *table);
/* A new object with the table's hints, as kept or else by default. */
struct info *info_of_hints(const struct info *kept, const struct hint *table);
