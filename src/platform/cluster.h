/* A cluster: like hosts on a regular network. Nothing is stored per host, link or route. */
#pragma once

#include "kernel/route.h"
#include "platform/element.h"
#include "platform/radical.h"

enum { MAX_DIMENSIONS = 16, MAX_NAME_BYTES = 255 };

enum half { UP, DOWN };

static inline const char *half_suffix(enum half direction)
{
    return direction == UP ? "_UP" : "_DOWN";
}

struct torus {
    int dimensions;
    uint32_t size[MAX_DIMENSIONS];
};

struct fat_tree {
    int levels;
    struct fat_tree_level {
        uint32_t children, parents, cables; /* between this level and the one above */
        uint32_t replicas;                  /* the product of the lower levels' parents */
        uint32_t first_node, first_cable;
    } level[MAX_DIMENSIONS + 1];
};

struct dragonfly {
    uint32_t groups, chassis, routers, hosts; /* each within the one before */
    struct link_kind green, black, blue;
    uint32_t first_green, first_black, first_blue;
};

/* Hosts and switches are its nodes, hosts first. Its links are numbered from `first_link`: two for
 * each cable, then a limiter for each node, then the backbone. */
struct cluster {
    const struct topology *topology;
    int hosts;
    uint32_t first_link, first_limiter, backbone_link;
    uint32_t down_offset; /* 1 if a cable's two directions are separate links, else 0 */
    struct link_kind cable, limiter, loopback, backbone; /* absent when their bandwidth is 0 */
    union {
        struct torus torus;
        struct fat_tree fat_tree;
        struct dragonfly dragonfly;
    };
    bool is_cabinet;
    char *id, *prefix, *suffix;
    struct radical radical;
    char **host_names; /* if set, these replace prefix, number and suffix */
    struct place where;
};

/* Reads a <cluster> or <cabinet> into zeroed memory whose `first_link` is set. */
bool cluster_read(struct cluster *cluster, const struct element *element, int max_hosts);
void cluster_destroy(struct cluster *cluster);

/* A value, so that even a crash handler can name a host. */
struct host_name {
    char text[MAX_NAME_BYTES + 1];
};

struct link_name {
    char text[MAX_NAME_BYTES + 128];
};

/* Cuts off any _UP or _DOWN. */
void link_name_drop_half(struct link_name *name);

/* Hosts are given by index within the cluster. */
struct host_name cluster_host_name(const struct cluster *cluster, int host);
/* -1 if it has no such host. */
int cluster_find_host(const struct cluster *cluster, const char *name);
/* Whether both have a host of one name. */
bool cluster_find_shared_name(const struct cluster *a, const struct cluster *b,
                              struct host_name *name);

/* Links are given by their numbers in the platform. A number without a link has no kind. */
const struct link_kind *cluster_link_kind(const struct cluster *cluster, uint32_t link);
struct link_name cluster_link_name(const struct cluster *cluster, uint32_t link);
struct hop cluster_find_link(const struct cluster *cluster, const char *name);
