/* Finds routes across a platform's zones. It holds what one simulation has learnt on the way, so
 * that the platform itself never changes. */
#pragma once

#include "platform/graph.h"
#include "platform/platform.h"

/* Set `platform`, and zero the rest. */
struct routing {
    const struct platform *platform;
    char *problem; /* why the last route that failed did */
    struct map searches_by_zone;
    VECTOR(struct searches *) searches;
    edge_list edges;
};

void routing_destroy(struct routing *routing);

/* Both replace the contents of `route`, and return false if nothing joins the two ends. */
bool routing_between_hosts(struct routing *routing, int source, int target, struct route *route);
/* For hosts and routers. */
bool routing_between(struct routing *routing, struct spot source, struct spot target,
                     struct route *route);
