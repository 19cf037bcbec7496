#include "platform/platform.h"

#include "platform/graph.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void platform_init(struct platform *platform, const struct config *config)
{
    *platform = (struct platform){.links = LOOPBACK_LINK + 1};
    platform_configure(platform, config);
}

void platform_configure(struct platform *platform, const struct config *config)
{
    platform->implicit_loopback =
        (struct link_kind){config->loopback_bandwidth, config->loopback_latency, true};
    platform->loops_back = config->cluster_loopback;
}

void *platform_keep(struct platform *platform, void *block)
{
    vector_push(&platform->blocks, block);
    return block;
}

static void destroy_zone(struct zone *zone)
{
    vector_free(&zone->members);
    vector_free(&zone->edges);
    map_destroy(&zone->edges_by_ends);
    map_destroy(&zone->bypasses);
    if (zone->graph)
        graph_destroy(zone->graph);
}

void platform_destroy(struct platform *platform)
{
    vector_each (zone, &platform->zones)
        destroy_zone(*zone);
    vector_each (cluster, &platform->clusters)
        cluster_destroy(*cluster);
    vector_each (profile, &platform->profiles)
        time_profile_destroy(*profile);
    vector_each (block, &platform->blocks)
        memory_free(*block);
    vector_free(&platform->host_blocks);
    vector_free(&platform->link_blocks);
    vector_free(&platform->traits);
    vector_free(&platform->zones);
    vector_free(&platform->points);
    vector_free(&platform->clusters);
    vector_free(&platform->profiles);
    vector_free(&platform->blocks);
    text_list_free(&platform->settings);
    map_destroy(&platform->changed_hosts);
    map_destroy(&platform->changed_links);
    map_destroy(&platform->traits_by_link);
    name_table_destroy(&platform->points_by_name);
    name_table_destroy(&platform->series_by_prefix);
    name_table_destroy(&platform->links_by_name);
}

const struct host_kind *platform_host_kind(const struct platform *platform, int host)
{
    const struct host_kind *changed = map_get(&platform->changed_hosts, (uint64_t)host);
    return changed ? changed : platform_host_block(platform, host)->point->host_kind;
}

struct host_name spot_name(struct spot spot)
{
    if (spot.point->kind == POINT_SERIES)
        return cluster_host_name(spot.point->cluster, spot.index);
    struct host_name name;
    snprintf(name.text, sizeof name.text, "%s", spot.point->name);
    return name;
}

struct host_name platform_host_name(const struct platform *platform, int host)
{
    return spot_name(platform_host_spot(platform, host));
}

struct spot platform_find_in_series(const struct platform *platform, const char *name)
{
    const struct point *only = platform->hosts > 0 ? platform->host_blocks.items[0].point : NULL;
    if (only && only->cluster && only->cluster->host_names) {
        int index = cluster_find_host(only->cluster, name);
        return (struct spot){index >= 0 ? only : NULL, index};
    }
    char prefix[MAX_NAME_BYTES + 1];
    for (size_t length = 0; name[length] && length < MAX_NAME_BYTES; length++) {
        prefix[length] = '\0';
        const struct point *series = isdigit((unsigned char)name[length])
                                         ? name_table_find(&platform->series_by_prefix, prefix)
                                         : NULL;
        for (; series; series = series->next_of_prefix) {
            int index = cluster_find_host(series->cluster, name);
            if (index >= 0)
                return (struct spot){series, index};
        }
        prefix[length] = name[length];
    }
    return (struct spot){0};
}

struct spot platform_find_spot(const struct platform *platform, const char *name)
{
    const struct point *point = name_table_find(&platform->points_by_name, name);
    return point ? (struct spot){point} : platform_find_in_series(platform, name);
}

int platform_find_host(const struct platform *platform, const char *name)
{
    struct spot spot = platform_find_spot(platform, name);
    if (spot.point && !spot_is_host(spot)) /* a host of a cluster may be named like a zone */
        spot = platform_find_in_series(platform, name);
    return spot.point && spot_is_host(spot) ? spot.point->first_host + spot.index : -1;
}

/* `nearest` keeps the suggestion's text. */
static void offer_name(struct suggestion *suggestion, struct host_name *nearest, struct spot spot)
{
    struct host_name candidate = spot_name(spot);
    suggestion_offer(suggestion, candidate.text);
    if (suggestion->nearest == candidate.text) {
        *nearest = candidate;
        suggestion->nearest = nearest->text;
    }
}

/* Of a large series, only the hosts that have one of the word's numbers, and the last ones. */
static void offer_series(struct suggestion *suggestion, struct host_name *nearest,
                         const struct point *series)
{
    enum { LAST_ONES = 64 };
    const struct cluster *cluster = series->cluster;
    char *rest = (char *)suggestion->word;
    while ((rest = strpbrk(rest, "0123456789"))) {
        char *name =
            text_format("%s%ld%s", cluster->prefix, strtol(rest, &rest, 10), cluster->suffix);
        int index = cluster_find_host(cluster, name);
        memory_free(name);
        if (index >= 0)
            offer_name(suggestion, nearest, (struct spot){series, index});
    }
    for (int index = (int)max_int64(cluster->hosts - LAST_ONES, 0); index < cluster->hosts; index++)
        offer_name(suggestion, nearest, (struct spot){series, index});
}

struct host_name platform_nearest_name(const struct platform *platform, const char *name,
                                       bool of_a_host)
{
    struct suggestion suggestion = {.word = name};
    struct host_name nearest = {""};
    vector_each (point, &platform->points) {
        if ((*point)->kind == POINT_SERIES)
            offer_series(&suggestion, &nearest, *point);
        else if (!of_a_host || (*point)->kind == POINT_HOST)
            offer_name(&suggestion, &nearest, (struct spot){*point});
    }
    return nearest;
}

struct link_name platform_link_name(const struct platform *platform, uint32_t link)
{
    struct link_name name = {"loopback"};
    if (link == LOOPBACK_LINK)
        return name;
    const struct link_block *block = platform_link_block(platform, link);
    if (block->cluster)
        return cluster_link_name(block->cluster, link);
    snprintf(name.text, sizeof name.text, "%s%s", block->declared->name,
             block->declared->is_split ? half_suffix(link - block->first_link) : "");
    return name;
}

const struct link_kind *platform_link_kind(const struct platform *platform, uint32_t link)
{
    const struct link_kind *changed = map_get(&platform->changed_links, link);
    if (changed || link == LOOPBACK_LINK)
        return changed ? changed : &platform->implicit_loopback;
    const struct link_block *block = platform_link_block(platform, link);
    return block->cluster ? cluster_link_kind(block->cluster, link) : &block->declared->kind;
}

static struct hop find_half(const struct platform *platform, const char *name)
{
    const char *suffix = strrchr(name, '_');
    if (!suffix ||
        (!text_equals(suffix, half_suffix(UP)) && !text_equals(suffix, half_suffix(DOWN))))
        return (struct hop){0};
    char *whole = text_copy(name);
    whole[suffix - name] = '\0';
    const struct declared_link *link = name_table_find(&platform->links_by_name, whole);
    memory_free(whole);
    if (!link || !link->is_split)
        return (struct hop){0};
    return (struct hop){link->number + text_equals(suffix, half_suffix(DOWN)), &link->kind};
}

struct hop platform_find_link(const struct platform *platform, const char *name)
{
    const struct declared_link *link = name_table_find(&platform->links_by_name, name);
    if (link)
        return (struct hop){link->number, link->is_split ? NULL : &link->kind};
    struct hop hop = find_half(platform, name);
    for (size_t i = 0; !hop.kind && i < platform->clusters.count; i++)
        hop = cluster_find_link(platform->clusters.items[i], name);
    return hop;
}
