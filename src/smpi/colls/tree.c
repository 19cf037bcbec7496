/* Pipelines along a tree. Whole and binomial, that is ceil(log2 P) * (latency + vector /
 * bandwidth). In segments down a chain, the latency is paid P times and the vector's transfer
 * little over once.
 */
#include "smpi/colls/locality.h"
#include "smpi/colls/pipeline.h"

/* The rank's node in a tree whose positions are counted from rank `origin`. */
static inline void find_node(struct node *node, const struct coll *coll, enum shape shape,
                             int origin, bool far_first)
{
    shape_node(node, shape, wrapped(coll, coll->rank - origin), coll->size, far_first);
    if (node->parent != MPI_PROC_NULL)
        node->parent = wrapped(coll, node->parent + origin);
    for (int i = 0; i < node->child_count; i++)
        node->children[i] = wrapped(coll, node->children[i] + origin);
}

/* Adds the rank's links in the tree of one level. */
static void add_level(struct node *node, const struct coll *level, enum shape shape)
{
    struct node own;
    shape_node(&own, shape, level->rank, level->size, true);
    if (own.parent != MPI_PROC_NULL)
        node->parent = level->members[own.parent];
    for (int i = 0; i < own.child_count; i++)
        node->children[node->child_count++] = level->members[own.children[i]];
}

static void find_two_level_node(struct node *node, const struct coll *coll, enum shape shape)
{
    struct levels levels = levels_of(coll);
    *node = (struct node){MPI_PROC_NULL};
    if (levels.leads)
        add_level(node, &levels.leaders, shape);
    add_level(node, &levels.host, shape);
}

void tree_bcast(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    if (variant->two_levels && ran_on_one_host(coll, COLL_BCAST, args, variant))
        return;
    struct node node;
    if (variant->two_levels)
        find_two_level_node(&node, coll, variant->shape);
    else
        find_node(&node, coll, variant->shape, variant->via_first ? 0 : args->root, true);
    struct pipeline pipeline = pipeline_begin_bcast(coll, args, variant);
    pipeline_down(coll, &pipeline, &node);
    pipeline_end_bcast(coll, args, &pipeline);
}

/* The root streams the whole vector to each rank in turn. */
void star_pipeline_bcast(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    if (span_bytes(&args->receive.span) < variant->segment_bytes) {
        flat_bcast(coll, args, variant);
        return;
    }
    struct pipeline pipeline = pipeline_begin_bcast(coll, args, variant);
    if (coll->rank != args->root)
        pipeline_down(coll, &pipeline, &(struct node){args->root});
    for (int peer = 0; coll->rank == args->root && peer < coll->size; peer++)
        if (peer != args->root)
            pipeline_down(coll, &pipeline, &(struct node){MPI_PROC_NULL, 1, {peer}});
    pipeline_end_bcast(coll, args, &pipeline);
}

/* A segment to each side by turns. */
static void feed_both_sides(struct coll *coll, const struct node *root, const struct blocks *halves,
                            int64_t step)
{
    struct blocks sides[] = {row_segments(block_at(halves, 0), step),
                             row_segments(block_at(halves, 1), step)};
    for (int segment = 0; segment < sides[0].number; segment++)
        for (int side = 0; side < 2; side++)
            if (side < root->child_count && segment < sides[side].number)
                coll_send(coll, root->children[side], block_at(&sides[side], segment));
}

/* The odd positions, which are one side of the tree, get the first half, and the even ones the
 * second. Neighbours then swap; the root stands in for the one that the last may lack. */
void split_tree_bcast(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    int64_t bytes = span_bytes(&args->receive.span);
    int64_t step = variant_segment_bytes(variant, coll->size, bytes);
    if (bytes / 2 < step) {
        coll_run_as(coll, COLL_BCAST, "SMP_linear", *args);
        return;
    }
    struct node node;
    find_node(&node, coll, LEVEL_BINARY, args->root, true);
    struct pipeline pipeline = pipeline_begin_bcast(coll, args, variant);
    struct blocks halves = row_even(pipeline.whole, 2);
    int position = wrapped(coll, coll->rank - args->root);
    int side = 1 - position % 2;
    int partner = wrapped(coll, coll->rank + (side ? -1 : 1));
    if (position == 0) {
        feed_both_sides(coll, &node, &halves, step);
        coll_send(coll, coll->size % 2 ? MPI_PROC_NULL : partner, block_at(&halves, 1));
    } else {
        struct span own = block_at(&halves, side);
        pipeline_down(coll, &(struct pipeline){own, row_segments(own, step), node.child_count > 0},
                      &node);
        coll_exchange(coll, partner == args->root ? MPI_PROC_NULL : partner, own, partner,
                      block_at(&halves, 1 - side));
    }
    pipeline_end_bcast(coll, args, &pipeline);
}

/* Only a tree that is built on the ranks themselves keeps their order, so a non-commutative
 * operation uses that one and forwards the result. */
void tree_reduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    int origin = args->op->commutes && variant->shape != IN_ORDER ? args->root : 0;
    struct node node;
    find_node(&node, coll, variant->shape, origin, false);
    struct pipeline pipeline = pipeline_begin_reduce(coll, args, variant, node.child_count > 0);
    pipeline_up(coll, &pipeline, &node, args->op);
    pipeline_end_reduce(coll, args, &pipeline,
                        variant->shape == IN_ORDER ? coll->size - 1 : origin);
}

void tree_barrier(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    struct node node;
    find_node(&node, coll, variant->shape, 0, false);
    for (int i = 0; i < node.child_count; i++)
        coll_receive(coll, node.children[i], args->receive.span);
    coll_send(coll, node.parent, args->send.span);
    tree_bcast(coll, args, variant);
}
