/* The shapes of a cluster's network. Each numbers its own cables and switches. */
#pragma once

#include "platform/cluster.h"

struct topology_size {
    double hosts, switches, cables; /* doubles, so that absurd parameters cannot overflow them */
};

/* UP leads from one node to the other. Nodes are the hosts, then the switches. */
struct cable {
    uint32_t from, to;
    const struct link_kind *kind;
    uint32_t parallel; /* its number among those that join the same two */
};

struct node_label {
    char text[40];
};

struct topology {
    const char *name;
    /* Reads topo_parameters into the cluster, whose cable is already known. */
    bool (*read)(struct cluster *cluster, const struct element *element,
                 struct topology_size *size);
    void (*route)(const struct cluster *cluster, uint32_t source, uint32_t target,
                  struct route *route);
    struct cable (*describe_cable)(const struct cluster *cluster, uint32_t cable);
    struct node_label (*label_switch)(const struct cluster *cluster, uint32_t number);
};

extern const struct topology flat_topology, torus_topology, fat_tree_topology, dragonfly_topology;

/* Reads up to `most` positive numbers that are separated by commas. Returns how many, or 0. */
int topology_read_numbers(const char *text, uint32_t *numbers, int most);

/* A host's number, or a switch's place. */
struct node_label cluster_node_label(const struct cluster *cluster, uint32_t node);

/* Between a host of a FLAT cluster and its router. */
void route_flat_half(const struct cluster *cluster, uint32_t host, enum half direction,
                     struct route *route);

static inline uint32_t cable_link(const struct cluster *cluster, uint32_t cable,
                                  enum half direction)
{
    return cluster->first_link + 2 * cable + (direction & cluster->down_offset);
}

static inline void add_cable(const struct cluster *cluster, uint32_t cable, enum half direction,
                             const struct link_kind *kind, struct route *route)
{
    route_add(route, cable_link(cluster, cable, direction), kind);
}

static inline void add_limiter(const struct cluster *cluster, uint32_t node, struct route *route)
{
    if (cluster->limiter.bandwidth > 0)
        route_add(route, cluster->first_limiter + node, &cluster->limiter);
}
