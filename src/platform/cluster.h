/* A cluster: like hosts on a regular network. Nothing is stored per host, link or route. */
#pragma once

#include "base/size_table.h"
#include "kernel/route.h"
#include "platform/element.h"
#include "platform/radical.h"

enum { MAX_DIMENSIONS = 16, MAX_NAME_BYTES = 255 };

/* The costs that a host's properties may override. */
enum overhead { OVERHEAD_SEND, OVERHEAD_ISEND, OVERHEAD_RECEIVE, OVERHEAD_KINDS };

struct torus {
    int dimensions;
    uint32_t size[MAX_DIMENSIONS];
};

struct fat_tree {
    int levels;
    struct fat_tree_level {
        uint32_t children, parents, cables; /* between this level and the one above */
        uint32_t hosts_below, replicas;     /* products of the lower levels' children; parents */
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
    int first_host, hosts, cores;
    uint32_t first_link, first_limiter, backbone_link;
    uint32_t down_offset; /* 1 if a cable's two directions are separate links, else 0 */
    struct link_kind cable, limiter, loopback, backbone; /* absent when their bandwidth is 0 */
    union {
        struct torus torus;
        struct fat_tree fat_tree;
        struct dragonfly dragonfly;
    };
    double speed;
    struct size_table *overheads[OVERHEAD_KINDS]; /* null where no property sets one */
    char *id, *prefix, *suffix;
    struct radical radical;
    char **host_names; /* if set, these replace prefix, number and suffix */
    struct place where;
};

/* Reads a <cluster> into zeroed memory whose `first_host` and `first_link` are set. */
bool cluster_read(struct cluster *cluster, const struct element *element, int max_hosts);
bool cluster_read_property(struct cluster *cluster, const struct element *element);
void cluster_destroy(struct cluster *cluster);

/* A value, so that even a crash handler can name a host. */
struct host_name {
    char text[MAX_NAME_BYTES + 1];
};

/* Hosts are given by index within the cluster. */
struct host_name cluster_host_name(const struct cluster *cluster, int host);
/* -1 if it has no such host. */
int cluster_find_host(const struct cluster *cluster, const char *name);
/* Whether both have a host of one name. */
bool cluster_find_shared_name(const struct cluster *a, const struct cluster *b,
                              struct host_name *name);
