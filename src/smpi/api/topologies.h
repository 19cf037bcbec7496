/* The functions on topologies. They work on the call's communicator, and read and write the
 * program's arrays in place: a graph's are of size P, and must not be copied for each rank. */
#pragma once

#include "smpi/api/communicators.h"
#include "smpi/core/comm_topology.h"

enum { ANY_TOPOLOGY = 0 };

bool check_topology(struct call *call, const char *name, const struct endpoint *endpoint, int kind);

static inline struct comm_topology *call_topology(const struct call *call)
{
    return call->endpoint->comm->topology;
}

static inline int call_degree(const struct call *call, enum edge_direction direction)
{
    return topology_degree(call_topology(call), call->endpoint->rank, direction);
}

/* An array may be null if it is empty. */
static inline bool check_array(struct call *call, const char *name, const void *array,
                               int64_t length)
{
    return length <= 0 || check_pointer(call, name, array);
}

/* The caller's rank in a topology of `size` ranks. Ranks are never reordered. */
static inline int rank_among_first(const struct call *call, int size)
{
    return call->endpoint->rank < size ? call->endpoint->rank : MPI_UNDEFINED;
}

/* A communicator of the first `size` ranks, or null for the others. Leaves the rank resident. */
struct endpoint *call_keep_first(struct call *call, int size);

/* cartesian.c */
int call_create_dims(struct call *call, int ranks, int axes, int *extents);
int call_map_grid(struct call *call, int axes, const int *extents, const int *periods,
                  int64_t *rank);
int call_create_grid(struct call *call, int axes, const int *extents, const int *periods,
                     struct endpoint **result);
int call_cut_grid(struct call *call, const int *keeps, struct endpoint **result);
int call_describe_grid(struct call *call, int room, int *extents, int *periods, int *coordinates);
int call_coordinates_of(struct call *call, int rank, int room, int *coordinates);
int call_rank_at(struct call *call, const int *coordinates, int64_t *rank);
int call_shift(struct call *call, int axis, int steps, int64_t *source, int64_t *target);

/* graphs.c */
struct edge_list {
    int count;
    const int *peers, *weights;
};

int call_map_graph(struct call *call, int nodes, const int *ends, const int *edges, int64_t *rank);
int call_create_graph(struct call *call, int nodes, const int *ends, const int *edges,
                      struct endpoint **result);
int call_describe_graph(struct call *call, int node_room, int edge_room, int *ends, int *edges);
/* The first `room` edges of a node. */
int call_list_edges(struct call *call, int rank, enum edge_direction direction, int room,
                    int *peers, int *weights);
int call_create_from_own_edges(struct call *call, struct edge_list incoming,
                               struct edge_list outgoing, struct endpoint **result);
/* The next degrees[i] of the edges leave sources[i]. */
int call_create_from_any_edges(struct call *call, int count, const int *sources, const int *degrees,
                               struct edge_list edges, struct endpoint **result);
