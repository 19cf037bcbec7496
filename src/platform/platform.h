/* The described machine. It does not change once built, so any number of simulations can share it;
 * what varies during a run is in conditions.h. Hosts and links are numbered from 0 in the order of
 * their declaration. */
#pragma once

#include "base/config.h"
#include "base/name_table.h"
#include "base/text.h"
#include "platform/zone.h"

enum { MAX_HOSTS = 1 << 24, MAX_LINKS = 1 << 30 };

/* A <link>, or one that a <peer> brings. A split one has two numbers: UP, then DOWN. */
struct declared_link {
    const char *name;
    struct link_kind kind;
    uint32_t number;
    bool is_split;
    long line;
    bool is_element; /* and not a peer's */
};

/* Of a link whose figures change with time, or whose power is known. */
struct link_traits {
    uint32_t link;
    const struct time_profile *profiles[PROFILE_KINDS];
    bool has_wattage;
    double watts_idle, watts_full, watts_off;
};

struct host_block {
    int first_host;
    const struct cluster *cluster; /* if one computes the routes among these hosts */
    const struct point *point;
};

struct link_block {
    uint32_t first_link;
    const struct declared_link *declared; /* or else: */
    const struct cluster *cluster;
};

struct platform {
    VECTOR(struct host_block) host_blocks;
    int hosts;
    uint32_t links;
    struct link_kind implicit_loopback;
    bool loops_back; /* whether it replaces the network for a host that talks to itself */
    bool has_overheads, has_wattages, has_host_profiles;
    struct map changed_hosts, changed_links; /* kinds by number, where one differs from its block */

    VECTOR(struct link_block) link_blocks;
    VECTOR(struct link_traits *) traits;
    struct map traits_by_link;
    VECTOR(struct zone *) zones; /* the first is the whole platform */
    VECTOR(struct point *) points;
    VECTOR(struct cluster *) clusters; /* and cabinets */
    VECTOR(struct time_profile *) profiles;
    int disks;
    struct name_table points_by_name, series_by_prefix, links_by_name;
    text_list settings; /* of its <config>: key, value, key, value... */
    VECTOR(void *) blocks;
};

void platform_init(struct platform *platform, const struct config *config);
/* Takes in the options that concern it again. */
void platform_configure(struct platform *platform, const struct config *config);
void platform_destroy(struct platform *platform);

/* Has a block of memory last as long as the platform, and returns it. */
void *platform_keep(struct platform *platform, void *block) __attribute__((returns_nonnull));

#define PLATFORM_NEW(platform, type, ...)                                                          \
    ((type *)platform_keep(platform, memory_duplicate(&(type){__VA_ARGS__}, sizeof(type))))

static inline const struct host_block *platform_host_block(const struct platform *platform,
                                                           int host)
{
    return LAST_NOT_ABOVE(platform->host_blocks.items, platform->host_blocks.count, first_host,
                          host);
}

static inline struct spot platform_host_spot(const struct platform *platform, int host)
{
    const struct host_block *block = platform_host_block(platform, host);
    return (struct spot){block->point, host - block->first_host};
}

const struct host_kind *platform_host_kind(const struct platform *platform, int host);
struct host_name platform_host_name(const struct platform *platform, int host);
struct host_name spot_name(struct spot spot);
/* Of a host, router or zone. */
struct spot platform_find_spot(const struct platform *platform, const char *name);
struct spot platform_find_in_series(const struct platform *platform, const char *name);
/* -1 if there is no such host. */
int platform_find_host(const struct platform *platform, const char *name);
/* For a name that was not found: the most like it. */
struct host_name platform_nearest_name(const struct platform *platform, const char *name,
                                       bool of_a_host);

/* Of any link but the loopback. */
static inline const struct link_block *platform_link_block(const struct platform *platform,
                                                           uint32_t link)
{
    return LAST_NOT_ABOVE(platform->link_blocks.items, platform->link_blocks.count, first_link,
                          link);
}

struct link_name platform_link_name(const struct platform *platform, uint32_t link);
/* As declared, before any profile. Null for a number that no link has: clusters leave gaps. */
const struct link_kind *platform_link_kind(const struct platform *platform, uint32_t link);
/* Without a kind if there is no such link. A split link goes by the names of its halves. */
struct hop platform_find_link(const struct platform *platform, const char *name);
