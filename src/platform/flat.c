/* FLAT: each host has a cable to one switch, whose backplane may be a backbone link. */
#include "platform/topology.h"

static bool read_flat(struct cluster *cluster, const struct element *element,
                      struct topology_size *size)
{
    if (*element_text(element, "topo_parameters", ""))
        diag_notice(element->diag, element->where,
                    "topo_parameters has no effect: the cluster's topology is FLAT");
    size->hosts = size->cables = cluster->radical.count;
    return true;
}

static inline void add_backbone(const struct cluster *cluster, struct route *route)
{
    if (cluster->backbone.bandwidth > 0)
        route_add(route, cluster->backbone_link, &cluster->backbone);
}

static void route_flat(const struct cluster *cluster, uint32_t source, uint32_t target,
                       struct route *route)
{
    add_limiter(cluster, source, route);
    add_cable(cluster, source, UP, &cluster->cable, route);
    add_backbone(cluster, route);
    /* A host that talks to itself crosses no link twice. */
    if (source != target || cluster->down_offset)
        add_cable(cluster, target, DOWN, &cluster->cable, route);
    if (source != target)
        add_limiter(cluster, target, route);
}

void route_flat_half(const struct cluster *cluster, uint32_t host, enum half direction,
                     struct route *route)
{
    if (direction == UP)
        add_limiter(cluster, host, route);
    else
        add_backbone(cluster, route);
    add_cable(cluster, host, direction, &cluster->cable, route);
    if (direction == UP)
        add_backbone(cluster, route);
    else
        add_limiter(cluster, host, route);
}

static struct cable describe_cable(const struct cluster *cluster, uint32_t cable)
{
    return (struct cable){cable, (uint32_t)cluster->hosts, &cluster->cable};
}

static struct node_label label_switch(const struct cluster *cluster, uint32_t number)
{
    (void)cluster;
    (void)number;
    return (struct node_label){"switch"};
}

const struct topology flat_topology = {"FLAT", read_flat, route_flat, describe_cable, label_switch};
