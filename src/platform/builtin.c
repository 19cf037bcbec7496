#include "platform/builtin.h"

#include "platform/builder.h"

#include <string.h>

static bool take_names(struct platform *platform, text_list *names, struct diag *diag)
{
    if (!names)
        return true;
    if ((size_t)platform->hosts != names->count)
        return diag_error(diag, COMMAND_LINE, "the hostfile names %zu hosts, and -set makes %d",
                          names->count, platform->hosts);
    platform->clusters.items[0]->host_names = names->items;
    *names = (text_list){0};
    return true;
}

/* `names` may be null. */
static bool build(struct platform *platform, const struct builtin_platform *wanted, size_t hosts,
                  int cores, text_list *names, struct diag *diag)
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
    struct builder builder = {platform, {.changes = wanted->changes}};
    bool valid = builder_open(&builder, &(struct element){"platform", (const char *[]){NULL},
                                                          .diag = diag}) &&
                 builder_open(&builder, &(struct element){"cluster", attributes, .diag = diag}) &&
                 builder_close(&builder, COMMAND_LINE, diag) && take_names(platform, names, diag) &&
                 builder_close(&builder, COMMAND_LINE, diag);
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
    struct name_table first_entries = {0};
    vector_each (entry, &hostfile->entries) {
        const struct hostfile_entry *first = name_table_add(&first_entries, entry);
        entry->host = first ? first->host : (int)names.count;
        if (!first)
            vector_push(&names, text_copy(entry->name));
    }
    name_table_destroy(&first_entries);
    return names;
}

bool platform_make_builtin(struct platform *platform, placement *hosts,
                           const struct builtin_platform *wanted, struct diag *diag)
{
    int ranks = wanted->ranks ? wanted->ranks : 1;
    if (!wanted->hostfile)
        return build(platform, wanted, (size_t)ranks + (size_t)wanted->spare_ranks, 1, NULL,
                     diag) &&
               place_by_rule(hosts, platform, PLACE_BY_CORES, ranks, diag);

    vector_each (entry, &wanted->hostfile->entries) {
        if (!strpbrk(entry->name, ",[*"))
            continue;
        diag_error(diag, (struct place){wanted->hostfile->name, entry->line},
                   "\"%.200s\" is not the name of one host", entry->name);
        return diag_hint(diag, "write one host per line");
    }
    text_list names = number_hosts(wanted->hostfile);
    bool valid =
        place_by_hostfile(hosts, wanted->hostfile, wanted->ranks, diag) &&
        build(platform, wanted, names.count, (int)hosts->count + wanted->spare_ranks, &names, diag);
    text_list_free(&names);
    return valid;
}
