/* The shapes of a cluster's network. Each numbers its own cables and switches. */
#pragma once

#include "platform/cluster.h"

struct topology_size {
    double hosts, switches, cables; /* doubles, so that absurd parameters cannot overflow them */
};

struct topology {
    /* Reads topo_parameters into the cluster, whose cable is already known. */
    bool (*read)(struct cluster *cluster, const struct element *element,
                 struct topology_size *size);
    void (*route)(const struct cluster *cluster, uint32_t source, uint32_t target,
                  struct route *route);
};

extern const struct topology flat_topology, torus_topology, fat_tree_topology, dragonfly_topology;

/* Reads up to `most` positive numbers that are separated by commas. Returns how many, or 0. */
int topology_read_numbers(const char *text, uint32_t *numbers, int most);

enum direction { UP, DOWN };

static inline void add_cable(const struct cluster *cluster, uint32_t cable,
                             enum direction direction, const struct link_kind *kind,
                             struct route *route)
{
    route_add(route, cluster->first_link + 2 * cable + (direction & cluster->down_offset), kind);
}

static inline void add_limiter(const struct cluster *cluster, uint32_t node, struct route *route)
{
    if (cluster->limiter.bandwidth > 0)
        route_add(route, cluster->first_limiter + node, &cluster->limiter);
}
