/* The topology of a communicator: one object for all its members, and for its duplicates.
 *
 * A grid takes O(dimensions), and its neighbours are computed. A graph takes O(ranks + edges). */
#pragma once

#include "base/vector.h"

#include <mpi.h>

enum edge_direction { INCOMING, OUTGOING, EDGE_DIRECTIONS };

struct grid_axis {
    int extent;
    int stride; /* ranks from one coordinate to the next */
    bool is_periodic;
};

struct graph_edge {
    int peer, weight;
};

struct graph_node {
    VECTOR(struct graph_edge)
    edges[EDGE_DIRECTIONS]; /* MPI_GRAPH has outgoing ones, which serve as both */
    bool is_weighted;
};

struct comm_topology {
    int kind;  /* MPI_CART, MPI_GRAPH or MPI_DIST_GRAPH */
    int count; /* of axes, or of nodes */
    int references;
    int edge_count; /* of an MPI_GRAPH */
    struct grid_axis *axes;
    struct graph_node *nodes;
};

/* With `count` axes or nodes, all zeros. */
struct comm_topology *topology_create(int kind, int count);
/* Both accept null. */
struct comm_topology *topology_ref(struct comm_topology *topology);
void topology_unref(struct comm_topology *topology);

/* Once the extents are set: the last axis varies fastest. */
void grid_set_strides(struct comm_topology *grid);

static inline int grid_coordinate(const struct grid_axis *axis, int rank)
{
    return rank / axis->stride % axis->extent;
}

/* The rank so many steps along the axis, or MPI_PROC_NULL beyond its ends. */
int grid_shift(const struct grid_axis *axis, int rank, int64_t steps);

/* In the order of the neighbourhood collectives. A grid has the lower then the upper neighbour on
 * each axis, either of which may be MPI_PROC_NULL. */
int topology_degree(const struct comm_topology *topology, int rank, enum edge_direction direction);
int topology_neighbour(const struct comm_topology *topology, int rank,
                       enum edge_direction direction, int index);
