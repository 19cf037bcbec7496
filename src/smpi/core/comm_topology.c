#include "smpi/core/comm_topology.h"

struct comm_topology *topology_create(int kind, int count)
{
    struct comm_topology *topology = memory_allocate(sizeof *topology);
    *topology = (struct comm_topology){kind, count, .references = 1};
    if (kind == MPI_CART)
        topology->axes = memory_zeroed((size_t)count, sizeof *topology->axes);
    else
        topology->nodes = memory_zeroed((size_t)count, sizeof *topology->nodes);
    return topology;
}

struct comm_topology *topology_ref(struct comm_topology *topology)
{
    if (topology)
        topology->references++;
    return topology;
}

void topology_unref(struct comm_topology *topology)
{
    if (!topology || --topology->references > 0)
        return;
    for (int node = 0; topology->nodes && node < topology->count; node++)
        for (int direction = 0; direction < EDGE_DIRECTIONS; direction++)
            vector_free(&topology->nodes[node].edges[direction]);
    memory_free(topology->axes);
    memory_free(topology->nodes);
    memory_free(topology);
}

void grid_set_strides(struct comm_topology *grid)
{
    for (int axis = grid->count - 1, stride = 1; axis >= 0; stride *= grid->axes[axis--].extent)
        grid->axes[axis].stride = stride;
}

int grid_shift(const struct grid_axis *axis, int rank, int64_t steps)
{
    int from = grid_coordinate(axis, rank);
    int64_t to = from + steps;
    if (to < 0 || to >= axis->extent) {
        if (!axis->is_periodic)
            return MPI_PROC_NULL;
        to = (to % axis->extent + axis->extent) % axis->extent;
    }
    return rank + ((int)to - from) * axis->stride;
}

static enum edge_direction stored_as(const struct comm_topology *graph,
                                     enum edge_direction direction)
{
    return graph->kind == MPI_GRAPH ? OUTGOING : direction;
}

int topology_degree(const struct comm_topology *topology, int rank, enum edge_direction direction)
{
    if (topology->kind == MPI_CART)
        return 2 * topology->count;
    return (int)topology->nodes[rank].edges[stored_as(topology, direction)].count;
}

int topology_neighbour(const struct comm_topology *topology, int rank,
                       enum edge_direction direction, int index)
{
    if (topology->kind == MPI_CART)
        return grid_shift(&topology->axes[index / 2], rank, index % 2 ? 1 : -1);
    return topology->nodes[rank].edges[stored_as(topology, direction)].items[index].peer;
}
