#include "smpi/core/info.h"

#include "base/text.h"

#include <string.h>

static struct info_entry *find(const struct info *info, const char *key)
{
    if (info)
        vector_each (entry, &info->entries)
            if (text_equals(entry->key, key))
                return entry;
    return NULL;
}

static void append(struct info *info, const char *key, const char *value)
{
    vector_push(&info->entries, (struct info_entry){text_copy(key), text_copy(value)});
}

static void free_entry(struct info_entry *entry)
{
    memory_free(entry->key);
    memory_free(entry->value);
}

struct info *info_copy(const struct info *info)
{
    struct info *copy = memory_zeroed(1, sizeof *copy);
    if (info)
        vector_each (entry, &info->entries)
            append(copy, entry->key, entry->value);
    return copy;
}

void info_free(struct info *info)
{
    if (!info)
        return;
    vector_each (entry, &info->entries)
        free_entry(entry);
    vector_free(&info->entries);
    memory_free(info);
}

const char *info_get(const struct info *info, const char *key)
{
    const struct info_entry *entry = find(info, key);
    return entry ? entry->value : NULL;
}

bool info_is_true(const struct info *info, const char *key)
{
    const char *value = info_get(info, key);
    return value && text_equals(value, "true");
}

void info_set(struct info *info, const char *key, const char *value)
{
    struct info_entry *entry = find(info, key);
    if (!entry) {
        append(info, key, value);
        return;
    }
    char *old = entry->value;
    entry->value = text_copy(value);
    memory_free(old);
}

bool info_delete(struct info *info, const char *key)
{
    struct info_entry *entry = find(info, key);
    if (!entry)
        return false;
    free_entry(entry);
    size_t later = --info->entries.count - (size_t)(entry - info->entries.items);
    memmove(entry, entry + 1, later * sizeof *entry);
    return true;
}

void info_keep_hints(struct info **kept, const struct info *given, const struct hint *table)
{
    for (const struct hint *hint = table; hint->key; hint++) {
        const char *value = info_get(given, hint->key);
        if (!value)
            continue;
        if (!*kept)
            *kept = info_copy(NULL);
        info_set(*kept, hint->key, value);
    }
}

struct info *info_of_hints(const struct info *kept, const struct hint *table)
{
    struct info *info = info_copy(NULL);
    for (const struct hint *hint = table; hint->key; hint++) {
        const char *value = info_get(kept, hint->key);
        if (value || hint->otherwise)
            append(info, hint->key, value ? value : hint->otherwise);
    }
    return info;
}
