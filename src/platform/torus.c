/* TORUS: each host owns one cable per dimension, to its next neighbour. The first coordinate varies
 * fastest, and routes correct the dimensions in order, each the shorter way round. */
#include "platform/topology.h"

enum { MAX_SIDE = 16384 }; /* keeps a flow's links within what the kernel can count */

static bool read_torus(struct cluster *cluster, const struct element *element,
                       struct topology_size *size)
{
    struct torus *torus = &cluster->torus;
    torus->dimensions = topology_read_numbers(element_text(element, "topo_parameters", ""),
                                              torus->size, MAX_DIMENSIONS);
    bool valid = torus->dimensions > 0;
    size->hosts = 1;
    for (int i = 0; i < torus->dimensions; i++) {
        size->hosts *= torus->size[i];
        valid &= torus->size[i] <= MAX_SIDE;
    }
    size->cables = size->hosts * torus->dimensions;
    return valid || element_reject(element, "topo_parameters",
                                   "a torus needs the sides of up to %d dimensions, each from 1 to "
                                   "%d, such as 8,8,4",
                                   MAX_DIMENSIONS, MAX_SIDE);
}

/* Half-way round, both ways are as long. SimGrid's choice then decides which links contend. */
static bool goes_upward(uint32_t from, uint32_t to, uint32_t side)
{
    uint32_t half = side / 2;
    return (from < to && to <= from + half) || (from > half && from + half - side >= to);
}

static void route_torus(const struct cluster *cluster, uint32_t source, uint32_t target,
                        struct route *route)
{
    const struct torus *torus = &cluster->torus;
    uint32_t dimensions = (uint32_t)torus->dimensions;
    uint32_t host = source;
    uint32_t stride = 1;
    add_limiter(cluster, host, route);
    for (uint32_t dimension = 0; source != target; dimension++) {
        uint32_t side = torus->size[dimension];
        uint32_t at = source % side;
        uint32_t goal = target % side;
        while (at != goal) {
            bool upward = goes_upward(at, goal, side);
            uint32_t next_at = upward ? (at + 1 == side ? 0 : at + 1) : (at ? at : side) - 1;
            uint32_t next = host + (next_at - at) * stride;
            add_cable(cluster, (upward ? host : next) * dimensions + dimension, upward ? UP : DOWN,
                      &cluster->cable, route);
            add_limiter(cluster, next, route);
            host = next;
            at = next_at;
        }
        source /= side;
        target /= side;
        stride *= side;
    }
}

static struct cable describe_cable(const struct cluster *cluster, uint32_t cable)
{
    const struct torus *torus = &cluster->torus;
    uint32_t host = cable / (uint32_t)torus->dimensions;
    uint32_t dimension = cable % (uint32_t)torus->dimensions;
    uint32_t stride = 1;
    for (uint32_t i = 0; i < dimension; i++)
        stride *= torus->size[i];
    uint32_t side = torus->size[dimension];
    uint32_t at = host / stride % side;
    return (struct cable){host, host + ((at + 1) % side - at) * stride,
                          side > 1 ? &cluster->cable : NULL};
}

const struct topology torus_topology = {"TORUS", read_torus, route_torus, describe_cable};
