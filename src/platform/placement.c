#include "platform/placement.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void add_slots(placement *hosts, int host, int slots, int ranks)
{
    size_t wanted = ranks ? (size_t)ranks : MAX_RANKS + 1;
    for (int slot = 0; slot < slots && hosts->count < wanted; slot++)
        vector_push(hosts, host);
}

static bool start_over_as_needed(placement *hosts, int ranks, struct diag *diag)
{
    size_t slots = hosts->count;
    if (slots > MAX_RANKS) {
        diag_error(diag, COMMAND_LINE, "there are more slots than the limit of %d ranks",
                   MAX_RANKS);
        return diag_hint(diag, "give the number of ranks with -np");
    }
    if (slots < (size_t)ranks)
        diag_notice(diag, COMMAND_LINE, "%d ranks on %zu slot%s: placement starts over", ranks,
                    slots, plural((int64_t)slots));
    while (slots > 0 && hosts->count < (size_t)ranks)
        vector_push(hosts, hosts->items[hosts->count - slots]);
    return true;
}

bool place_by_hostfile(placement *hosts, const struct hostfile *hostfile, int ranks,
                       struct diag *diag)
{
    vector_each (entry, &hostfile->entries)
        add_slots(hosts, entry->host, entry->slots, ranks);
    return start_over_as_needed(hosts, ranks, diag);
}

struct named_host {
    int host;
    char *name;
};

typedef VECTOR(struct named_host) host_list;

/* Lists the block's `most` hosts with the lowest numbers, in that order. */
static void list_hosts(host_list *list, const struct host_block *block, size_t most)
{
    const struct cluster *cluster = block->point->cluster;
    if (!cluster) {
        vector_push(list, (struct named_host){.host = block->first_host});
        return;
    }
    size_t end = list->count + most;
    vector_each (range, &cluster->radical.ascending) {
        int past_range = (int)min_int64(range->first_index + range->count, cluster->hosts);
        for (int index = range->first_index; index < past_range && list->count < end; index++)
            vector_push(list, (struct named_host){.host = block->first_host + index});
    }
}

static int by_name(const void *left, const void *right, void *rule)
{
    const char *a = ((const struct named_host *)left)->name;
    const char *b = ((const struct named_host *)right)->name;
    return *(enum placement_rule *)rule == PLACE_BY_NAMES ? strcmp(a, b) : strverscmp(a, b);
}

static void sort_hosts(host_list *list, const struct platform *platform, enum placement_rule rule)
{
    vector_each (entry, list)
        entry->name = text_copy(platform_host_name(platform, entry->host).text);
    if (list->count > 1)
        qsort_r(list->items, list->count, sizeof *list->items, by_name, &rule);
    vector_each (entry, list)
        memory_free(entry->name);
}

bool place_by_rule(placement *hosts, const struct platform *platform, enum placement_rule rule,
                   int ranks, struct diag *diag)
{
    bool by_cores = rule == PLACE_BY_CORES;
    host_list list = {0};
    vector_each (block, &platform->host_blocks)
        list_hosts(&list, block, by_cores && ranks ? (size_t)ranks : MAX_HOSTS);
    if (!by_cores || platform->host_blocks.count > 1) /* one cluster is in natural order already */
        sort_hosts(&list, platform, rule);
    vector_each (entry, &list)
        add_slots(hosts, entry->host,
                  by_cores ? platform_host_kind(platform, entry->host)->cores : 1, ranks);
    vector_free(&list);
    return start_over_as_needed(hosts, ranks, diag);
}
