#include "platform/builtin.h"

#include "base/map.h"
#include "platform/builder.h"

#include <string.h>

static bool build(struct platform *platform, const struct builtin_platform *wanted, size_t hosts,
                  int cores, struct diag *diag)
{
    char *radical = text_format("0-%zu", hosts - 1);
    char *speed = text_format("%.17g", wanted->speed);
    char *core = text_format("%d", cores);
    // clang-format off
    const char *const attributes[] = {
        "id", "builtin", "prefix", "node-", "suffix", "", "radical", radical,
        "speed", speed, "core", core,
        "bw", wanted->bandwidth ? wanted->bandwidth : "25GBps",
        "lat", wanted->latency ? wanted->latency : "500ns",
        NULL};
    // clang-format on
    struct builder builder = {.platform = platform};
    bool valid = builder_open(&builder, &(struct element){"platform", (const char *[]){NULL},
                                                          .diag = diag}) &&
                 builder_open(&builder, &(struct element){"cluster", attributes, .diag = diag});
    builder_destroy(&builder);
    memory_free(radical);
    memory_free(speed);
    memory_free(core);
    return valid;
}

/* Numbers the hosts by first appearance, and returns their names. */
static text_list number_hosts(struct hostfile *hostfile)
{
    text_list names = {0};
    struct map first_entries = {0};
    vector_each (entry, &hostfile->entries) {
        uint64_t key = map_key_of_bytes(entry->name, strlen(entry->name));
        const struct hostfile_entry *first = NULL;
        while ((first = map_get(&first_entries, key)) && !text_equals(first->name, entry->name))
            key++;
        entry->host = first ? first->host : (int)names.count;
        if (!first) {
            map_set(&first_entries, key, entry);
            vector_push(&names, text_copy(entry->name));
        }
    }
    map_destroy(&first_entries);
    return names;
}

bool platform_make_builtin(struct platform *platform, placement *hosts,
                           const struct builtin_platform *wanted, struct diag *diag)
{
    if (!wanted->hostfile)
        return build(platform, wanted, wanted->ranks ? (size_t)wanted->ranks : 1, 1, diag) &&
               place_by_rule(hosts, platform, PLACE_BY_CORES, 0, diag);

    vector_each (entry, &wanted->hostfile->entries) {
        if (!strpbrk(entry->name, ",[*"))
            continue;
        diag_error(diag, (struct place){wanted->hostfile->name, entry->line},
                   "\"%.200s\" is not the name of one host", entry->name);
        return diag_hint(diag, "write one host per line");
    }
    text_list names = number_hosts(wanted->hostfile);
    bool valid = place_by_hostfile(hosts, wanted->hostfile, wanted->ranks, diag) &&
                 build(platform, wanted, names.count, (int)hosts->count, diag);
    if (valid)
        platform->clusters.items[0].host_names = names.items;
    else
        text_list_free(&names);
    return valid;
}
