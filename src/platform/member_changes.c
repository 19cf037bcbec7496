#include "platform/member_changes.h"

#include "platform/readers.h"

#include <string.h>

#define HOST_ATTRIBUTES "speed core pstate"
#define LINK_ATTRIBUTES "bandwidth latency"

/* The members of a cluster that were alike stay alike, and share their new kind. */
struct replacement {
    const void *old;
    void *new;
};

static bool change_host_kind(struct change *change, struct platform *platform, const char *name,
                             struct host_kind *kind, struct diag *diag)
{
    char *old = NULL;
    if (text_equals(change->name, "speed"))
        for (int pstate = 0; pstate < kind->pstates; pstate++)
            text_append(&old, "%s%.17g", old ? "," : "", kind->speeds[pstate]);
    else
        old = text_format("%d", text_equals(change->name, "core") ? kind->cores : kind->pstate);
    char *value = change_value(change, name, old);
    struct element element = {"host", (const char *[]){change->name, value, NULL}, .diag = diag};
    bool valid = read_processor(platform, kind, &element);
    memory_free(value);
    memory_free(old);
    return valid;
}

static bool change_hosts(struct change *change, struct platform *platform,
                         const struct point *series, struct diag *diag)
{
    struct replacement last = {0};
    if (change_names(change, series->cluster->id) && words_include("speed core", change->name))
        return true;
    for (int index = 0; index < series->cluster->hosts; index++) {
        struct host_name name = cluster_host_name(series->cluster, index);
        int host = series->first_host + index;
        if (!change_names(change, name.text))
            continue;
        if (!change_fits(change, "host", name.text, HOST_ATTRIBUTES, ""))
            break;
        if (last.old != platform_host_kind(platform, host)) {
            last.old = platform_host_kind(platform, host);
            last.new = own_host_kind(platform, host);
            if (!change_host_kind(change, platform, name.text, last.new, diag))
                return false;
        }
        map_set(&platform->changed_hosts, (uint64_t)host, last.new);
    }
    return true;
}

static bool change_link_kind(struct change *change, const char *name, struct link_kind *kind,
                             struct diag *diag)
{
    char *old = text_format("%.17g",
                            text_equals(change->name, "latency") ? kind->latency : kind->bandwidth);
    char *value = change_value(change, name, old);
    struct element element = {"link", (const char *[]){change->name, value, NULL}, .diag = diag};
    bool valid =
        element_quantity(&element, "bandwidth", UNITS_BANDWIDTH, ABOVE_ZERO, &kind->bandwidth) &&
        element_quantity(&element, "latency", UNITS_TIME, ZERO_OR_MORE, &kind->latency);
    memory_free(value);
    memory_free(old);
    return valid;
}

/* A half also answers to the name of its cable. */
static bool names_link(const struct change *change, struct link_name name)
{
    if (change_names(change, name.text))
        return true;
    link_name_drop_half(&name);
    return change_names(change, name.text);
}

static bool change_links(struct change *change, struct platform *platform,
                         const struct link_block *block, struct diag *diag)
{
    struct replacement last = {0};
    if (block->declared && block->declared->is_element &&
        change_names(change, block->declared->name))
        return true;
    uint32_t end = block->declared ? block->first_link + 1 + block->declared->is_split
                                   : block->cluster->backbone_link + 1;
    for (uint32_t link = block->first_link; link < end; link++) {
        const struct link_kind *kind = platform_link_kind(platform, link);
        if (!kind)
            continue;
        struct link_name name = platform_link_name(platform, link);
        if (block->declared && block->declared->is_element ? !change_names(change, name.text)
                                                           : !names_link(change, name))
            continue;
        if (!change_fits(change, "link", name.text, LINK_ATTRIBUTES, ""))
            break;
        if (last.old != kind) {
            last = (struct replacement){
                kind, platform_keep(platform, memory_duplicate(kind, sizeof *kind))};
            if (!change_link_kind(change, name.text, last.new, diag))
                return false;
        }
        map_set(&platform->changed_links, link, last.new);
    }
    return true;
}

bool change_members(struct change *change, struct platform *platform, struct diag *diag)
{
    if (!change->pattern || (change->is_used && !strpbrk(change->pattern, "*?[")))
        return true;
    /* What cannot take the attribute is only searched to explain a failure. */
    if (words_include(HOST_ATTRIBUTES, change->name) || !change->is_used)
        vector_each (block, &platform->host_blocks)
            if (block->point->cluster && !change_hosts(change, platform, block->point, diag))
                return false;
    if (words_include(LINK_ATTRIBUTES, change->name) || !change->is_used)
        vector_each (block, &platform->link_blocks)
            if (!change_links(change, platform, block, diag))
                return false;
    return true;
}
