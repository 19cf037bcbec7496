/* The binomial tree, on ranks counted from the root: a node's parent is itself without its lowest
 * set bit, and its subtree the nodes from itself up to that bit. ceil(log2 P) rounds. */
#include "smpi/colls/patterns.h"

struct node {
    int position; /* counted from the root */
    int parent;   /* a rank, or MPI_PROC_NULL */
    int subtree;  /* its number of nodes; the children are at the distances 1, 2, 4... below that */
};

static struct node node_of(const struct coll *coll, int root)
{
    int position = wrapped(coll, coll->rank - root);
    if (position == 0)
        return (struct node){0, MPI_PROC_NULL, coll->size};
    int lowest_bit = position & -position;
    return (struct node){position, wrapped(coll, coll->rank - lowest_bit),
                         (int)min_int64(lowest_bit, coll->size - position)};
}

/* 0 for a leaf. */
static int farthest_child(struct node node)
{
    return node.subtree > 1 ? floor_power_of_two(node.subtree - 1) : 0;
}

void binomial_bcast(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    struct node node = node_of(coll, args->root);
    coll_receive(coll, node.parent, args->receive.span);
    for (int distance = farthest_child(node); distance > 0; distance /= 2)
        coll_send(coll, wrapped(coll, coll->rank + distance), args->receive.span);
}

/* Only the tree rooted at rank 0 keeps the order of ranks, so a non-commutative operation uses that
 * one and forwards the result. */
void binomial_reduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    int top = args->op->commutes ? args->root : 0;
    struct node node = node_of(coll, top);
    struct span partial = args->send.span;
    if (node.subtree > 1) {
        struct span incoming = coll_scratch(coll, partial, partial.count);
        partial = coll_scratch_copy(coll, partial);
        for (int distance = 1; distance < node.subtree; distance *= 2) {
            coll_receive(coll, wrapped(coll, coll->rank + distance), incoming);
            op_apply(args->op, &partial, &incoming);
            struct span spare = partial;
            partial = incoming;
            incoming = spare;
        }
    }
    coll_send(coll, node.parent, partial);
    coll_hand_over(coll, top, partial, args->root, args->receive.span);
}

/* A packed row for the blocks of a node's subtree, which are like `own`. */
static struct blocks subtree_row(struct coll *coll, struct node node, struct span own)
{
    int64_t bytes = span_bytes(&own);
    return row_cut(coll_scratch_bytes(coll, own, bytes * node.subtree), node.subtree, bytes);
}

void binomial_gather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    struct node node = node_of(coll, args->root);
    struct span own = node.position == 0 ? block_at(&args->receive, coll->rank) : args->send.span;
    struct blocks row = subtree_row(coll, node, own);
    coll_copy(coll, block_at(&row, 0), own);
    for (int distance = 1; distance < node.subtree; distance *= 2)
        coll_receive(coll, wrapped(coll, coll->rank + distance),
                     row_range(&row, distance, 2 * distance));
    if (node.position == 0)
        coll_unpack_all(coll, &row, &args->receive, args->root);
    else
        coll_send(coll, node.parent, row.span);
}

/* The node's own block is at `first` in the row. */
static void scatter_row(struct coll *coll, struct node node, const struct blocks *row, int first,
                        const struct variant *variant)
{
    struct span subtree = row_range(row, first, first + node.subtree);
    if (subtree.count > 0 || !variant->skips_empty)
        coll_receive(coll, node.parent, subtree);
    int farthest = farthest_child(node);
    for (int step = 1; step <= farthest; step *= 2) {
        int distance = variant->far_first ? farthest / step : step;
        struct span blocks = row_range(row, first + distance, first + 2 * distance);
        if (blocks.count > 0 || !variant->skips_empty)
            coll_send(coll, wrapped(coll, coll->rank + distance), blocks);
    }
}

void binomial_scatter(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    struct node node = node_of(coll, args->root);
    bool is_root = node.position == 0;
    struct blocks row =
        subtree_row(coll, node, is_root ? block_at(&args->send, coll->rank) : args->receive.span);
    if (is_root)
        coll_pack_all(coll, &row, &args->send, args->root);
    scatter_row(coll, node, &row, 0, variant);
    if (!is_root)
        coll_copy(coll, args->receive.span, block_at(&row, 0));
}

/* For long vectors: scatter P pieces, then allgather them. The root sends the vector about twice,
 * instead of log2 P times. Pieces are cut from the packed bytes, since ranks may use different
 * types. */
void scatter_allgather_bcast(struct coll *coll, const struct coll_args *args,
                             const struct variant *variant)
{
    struct node node = node_of(coll, args->root);
    struct span vector = args->receive.span;
    int64_t bytes = span_bytes(&vector);
    /* The root is sent pieces that it already has, and its buffer may be read-only. */
    bool is_packed = vector.type->is_dense && !vector.type->is_phantom && node.position != 0;
    struct span packed = is_packed ? (struct span){displaced(vector.address, vector.type->true_lb),
                                                   bytes, datatype_byte, vector.owner}
                                   : coll_scratch_bytes(coll, vector, bytes);
    if (!is_packed && node.position == 0)
        coll_copy(coll, packed, vector);

    struct blocks row = row_cut(packed, coll->size, (bytes + coll->size - 1) / coll->size);
    scatter_row(coll, node, &row, node.position,
                &(struct variant){.far_first = true, .skips_empty = true});
    if (variant->by_doubling)
        doubling_gather_row(coll, &row, args->root);
    else
        ring_pass_blocks(coll, &row, node.position);
    if (!is_packed && node.position != 0)
        coll_copy(coll, vector, packed);
}
