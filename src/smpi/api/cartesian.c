#include "base/factors.h"
#include "smpi/api/topologies.h"

static bool check_axes(struct call *call, int axes, const int *extents)
{
    if (!check_range(call, "ndims", axes, 0, INT_MAX, MPI_ERR_DIMS) ||
        !check_array(call, "dims", extents, axes))
        return false;
    for (int axis = 0; axis < axes; axis++)
        if (!check_range(call, "an entry of dims", extents[axis], 0, INT_MAX - 1, MPI_ERR_DIMS))
            return false;
    return true;
}

/* Of the extents that are not zero. Stops once it is too large for an int. */
static int64_t product_of(int axes, const int *extents)
{
    int64_t product = 1;
    for (int axis = 0; axis < axes && product <= INT_MAX; axis++)
        product *= extents[axis] ? extents[axis] : 1;
    return product;
}

int call_create_dims(struct call *call, int ranks, int axes, int *extents)
{
    if (!check_range(call, "nnodes", ranks, 1, INT_MAX, MPI_ERR_ARG) ||
        !check_axes(call, axes, extents))
        return call->error;
    int open = 0;
    for (int axis = 0; axis < axes; axis++)
        open += extents[axis] == 0 && open < MAX_BALANCED_FACTORS;
    int64_t given = product_of(axes, extents);
    if (open > 0 ? ranks % given != 0 : ranks != given)
        return call_fail(call, MPI_ERR_DIMS, "no grid of %d ranks has these dims", ranks);
    int factors[MAX_BALANCED_FACTORS];
    if (open > 0)
        balanced_factors((int)(ranks / given), open, factors);
    for (int axis = 0; axis < axes; axis++)
        if (extents[axis] == 0)
            extents[axis] = open > 0 ? factors[--open] : 1;
    return MPI_SUCCESS;
}

static bool check_grid(struct call *call, int axes, const int *extents, const int *periods,
                       int error, int *size)
{
    if (!check_axes(call, axes, extents) || !check_array(call, "periods", periods, axes))
        return false;
    int64_t product = product_of(axes, extents);
    for (int axis = 0; axis < axes; axis++)
        product *= extents[axis] != 0;
    *size = (int)product;
    if (product <= call->endpoint->comm->size)
        return true;
    call_fail(call, error, "the grid has more places than the communicator's %d ranks",
              call->endpoint->comm->size);
    return false;
}

int call_map_grid(struct call *call, int axes, const int *extents, const int *periods,
                  int64_t *rank)
{
    int size = 0;
    if (check_grid(call, axes, extents, periods, MPI_ERR_DIMS, &size))
        *rank = rank_among_first(call, size);
    return call->error;
}

int call_create_grid(struct call *call, int axes, const int *extents, const int *periods,
                     struct endpoint **result)
{
    int size = 0;
    call_resume(call);
    if (!check_grid(call, axes, extents, periods, MPI_ERR_ARG, &size))
        return call->error;
    *result = call_keep_first(call, size);
    if (!*result)
        return MPI_SUCCESS;
    struct comm *comm = (*result)->comm;
    if (!comm->topology) {
        comm->topology = topology_create(MPI_CART, axes);
        for (int axis = 0; axis < axes; axis++)
            comm->topology->axes[axis] =
                (struct grid_axis){extents[axis], .is_periodic = periods[axis] != 0};
        grid_set_strides(comm->topology);
    }
    bool agrees = comm->size == size && comm->topology->count == axes;
    for (int axis = 0; agrees && axis < axes; axis++)
        agrees = comm->topology->axes[axis].extent == extents[axis] &&
                 comm->topology->axes[axis].is_periodic == (periods[axis] != 0);
    return agrees ? MPI_SUCCESS
                  : call_fail(call, MPI_ERR_DIMS, "another rank gives other dims or periods");
}

int call_cut_grid(struct call *call, const int *keeps, struct endpoint **result)
{
    const struct comm_topology *grid = call_topology(call);
    call_resume(call);
    if (!check_array(call, "remain_dims", keeps, grid->count))
        return call->error;
    struct comm_topology *part = topology_create(MPI_CART, grid->count);
    part->count = 0;
    int origin = call->endpoint->rank;
    int size = 1;
    for (int axis = 0; axis < grid->count; axis++) {
        if (!keeps[axis])
            continue;
        part->axes[part->count++] = grid->axes[axis];
        origin -= grid_coordinate(&grid->axes[axis], origin) * grid->axes[axis].stride;
        size *= grid->axes[axis].extent;
    }
    grid_set_strides(part);
    /* As in MPICH, only the first rank gets a grid without axes. */
    *result =
        comm_split(call->endpoint, part->count == 0 && origin > 0 ? MPI_UNDEFINED : origin, 0);
    if (*result && (*result)->comm->size != size)
        call_fail(call, MPI_ERR_DIMS, "another rank gives other remain_dims");
    else if (*result && !(*result)->comm->topology)
        (*result)->comm->topology = topology_ref(part);
    topology_unref(part);
    return call->error;
}

int call_coordinates_of(struct call *call, int rank, int room, int *coordinates)
{
    const struct comm_topology *grid = call_topology(call);
    if (room < grid->count)
        return call_fail(call, MPI_ERR_ARG, "maxdims is %d, and the grid has %d dimensions", room,
                         grid->count);
    if (check_array(call, "coords", coordinates, grid->count))
        for (int axis = 0; axis < grid->count; axis++)
            coordinates[axis] = grid_coordinate(&grid->axes[axis], rank);
    return call->error;
}

int call_describe_grid(struct call *call, int room, int *extents, int *periods, int *coordinates)
{
    const struct comm_topology *grid = call_topology(call);
    if (!check_array(call, "dims", extents, grid->count) ||
        !check_array(call, "periods", periods, grid->count) ||
        call_coordinates_of(call, call->endpoint->rank, room, coordinates) != MPI_SUCCESS)
        return call->error;
    for (int axis = 0; axis < grid->count; axis++) {
        extents[axis] = grid->axes[axis].extent;
        periods[axis] = grid->axes[axis].is_periodic;
    }
    return MPI_SUCCESS;
}

int call_rank_at(struct call *call, const int *coordinates, int64_t *rank)
{
    const struct comm_topology *grid = call_topology(call);
    if (!check_array(call, "coords", coordinates, grid->count))
        return call->error;
    *rank = 0;
    for (int axis = 0; axis < grid->count; axis++) {
        *rank = grid_shift(&grid->axes[axis], (int)*rank, coordinates[axis]);
        if (*rank == MPI_PROC_NULL)
            return call_fail(call, MPI_ERR_ARG, "coords[%d] is %d, outside 0 to %d", axis,
                             coordinates[axis], grid->axes[axis].extent - 1);
    }
    return MPI_SUCCESS;
}

int call_shift(struct call *call, int axis, int steps, int64_t *source, int64_t *target)
{
    const struct comm_topology *grid = call_topology(call);
    if (grid->count == 0)
        return call_fail(call, MPI_ERR_TOPOLOGY, "the grid has no dimensions");
    if (!check_range(call, "direction", axis, 0, grid->count - 1, MPI_ERR_ARG))
        return call->error;
    *source = grid_shift(&grid->axes[axis], call->endpoint->rank, -(int64_t)steps);
    *target = grid_shift(&grid->axes[axis], call->endpoint->rank, steps);
    return MPI_SUCCESS;
}
