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

static void route_flat(const struct cluster *cluster, uint32_t source, uint32_t target,
                       struct route *route)
{
    add_limiter(cluster, source, route);
    add_cable(cluster, source, UP, &cluster->cable, route);
    if (cluster->backbone.bandwidth > 0)
        route_add(route, cluster->backbone_link, &cluster->backbone);
    /* A host that talks to itself crosses no link twice. */
    if (source != target || cluster->down_offset)
        add_cable(cluster, target, DOWN, &cluster->cable, route);
    if (source != target)
        add_limiter(cluster, target, route);
}

const struct topology flat_topology = {read_flat, route_flat};
