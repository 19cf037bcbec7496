/* Brings each edge of a distributed graph to its two ends, whichever rank gave it. As in MPICH, a
 * reduce-scatter tells each rank how many lists to expect, and the lists then go point to point. */
#pragma once

#include "smpi/core/comm.h"
#include "smpi/core/comm_topology.h"

struct given_edge {
    int source;
    struct graph_edge edge;
};

/* Collective. Fills the caller's node: by the rank that gave the edges, then in that rank's order.
 */
void graph_deliver(struct endpoint *endpoint, const struct given_edge *given, int count);
