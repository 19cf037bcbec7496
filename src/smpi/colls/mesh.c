/* Ranks form a grid. In one phase for each dimension, a rank sends all that it holds to each other
 * rank of its line: about d * P^(1/d) messages in d dimensions. */
#include "base/factors.h"
#include "smpi/colls/patterns.h"

struct grid {
    int sides[3]; /* the first is that of consecutive ranks; all 0 if there is no grid */
};

/* The squarest rectangle; or square planes, as near to a cube as they can be from above. */
static struct grid grid_of(int ranks, int dimensions)
{
    int low = floor_root(ranks, dimensions);
    for (int side = low; dimensions == 2 && side > 0 && ranks > 1; side--)
        if (ranks % side == 0 && (side > 1 || ranks < 4))
            return (struct grid){{ranks / side, side}};
    for (int side = low; dimensions == 3 && side <= ranks / 3 && side * side <= ranks; side++)
        if (side > 0 && ranks % side == 0 && ranks / side % side == 0)
            return (struct grid){{side, side, ranks / side / side}};
    return (struct grid){0};
}

bool mesh_exists(int ranks, int dimensions)
{
    return grid_of(ranks, dimensions).sides[0] > 0;
}

/* Each rank of the line holds the aligned `stride` blocks that include its own. */
static void exchange_along_line(struct coll *coll, const struct blocks *row, int stride, int side,
                                bool starts_with_next)
{
    int place = coll->rank / stride % side;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < side; i++) {
            int peer = coll->rank + ((starts_with_next ? (place + i) % side : i) - place) * stride;
            int first = (pass == 0 ? peer : coll->rank) / stride * stride;
            if (peer != coll->rank)
                (pass == 0 ? coll_post_receive : coll_send)(coll, peer,
                                                            row_range(row, first, first + stride));
        }
    }
    coll_wait(coll);
}

static void run_phases(struct coll *coll, int dimensions, const struct blocks *row,
                       const struct blocks *last_row)
{
    struct grid grid = grid_of(coll->size, dimensions);
    for (int phase = 0, stride = 1; phase < dimensions && grid.sides[phase] > 0;
         stride *= grid.sides[phase++])
        exchange_along_line(coll, phase < dimensions - 1 ? row : last_row, stride,
                            grid.sides[phase], phase == 2);
}

void mesh_allgather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    run_phases(coll, variant->dimensions, &args->receive, &args->receive);
}

/* Whole send buffers are gathered, and only the last phase picks out each rank's blocks. As in
 * doubling_alltoall(), the messages carry only time. */
void mesh_alltoall(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct blocks blocks = row_of(span_phantom(block_bytes(&args->send, 0)), coll->size);
    struct blocks buffers = row_of(blocks.span, coll->size);
    coll_begin_dealing(coll, args);
    run_phases(coll, variant->dimensions, &buffers, &blocks);
    coll_end_dealing(coll);
}
