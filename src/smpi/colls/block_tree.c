/* The binomial tree in which an edge carries the blocks of the subtree under it. */
#include "smpi/colls/patterns.h"

struct subtree {
    int position; /* of its top, counted from the root */
    int parent;   /* a rank, or MPI_PROC_NULL */
    int size;     /* the children are at the distances 1, 2, 4... below that */
};

static struct subtree subtree_of(const struct coll *coll, int root)
{
    int position = wrapped(coll, coll->rank - root);
    if (position == 0)
        return (struct subtree){0, MPI_PROC_NULL, coll->size};
    int lowest_bit = position & -position;
    return (struct subtree){position, wrapped(coll, coll->rank - lowest_bit),
                            (int)min_int64(lowest_bit, coll->size - position)};
}

/* A packed row for the blocks of a node's subtree, which are like `own`. */
static struct blocks subtree_row(struct coll *coll, struct subtree node, struct span own)
{
    int64_t bytes = span_bytes(&own);
    return row_cut(coll_scratch_bytes(coll, own, bytes * node.size), node.size, bytes);
}

static void gather_row(struct coll *coll, struct subtree node, const struct blocks *row,
                       struct span own)
{
    coll_copy(coll, block_at(row, 0), own);
    for (int distance = 1; distance < node.size; distance *= 2)
        coll_receive(coll, wrapped(coll, coll->rank + distance),
                     row_range(row, distance, 2 * distance));
    coll_send(coll, node.parent, row->span);
}

void binomial_gather(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    struct subtree node = subtree_of(coll, args->root);
    struct span own = node.position == 0 ? block_at(&args->receive, coll->rank) : args->send.span;
    struct blocks row = subtree_row(coll, node, own);
    gather_row(coll, node, &row, own);
    if (node.position == 0)
        coll_unpack_all(coll, &row, &args->receive, args->root);
}

/* The node's own block is at `first` in the row. */
static void scatter_row(struct coll *coll, struct subtree node, const struct blocks *row, int first,
                        const struct variant *variant)
{
    struct span subtree = row_range(row, first, first + node.size);
    if (subtree.count > 0 || !variant->skips_empty)
        coll_receive(coll, node.parent, subtree);
    int farthest = node.size > 1 ? floor_power_of_two(node.size - 1) : 0;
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
    struct subtree node = subtree_of(coll, args->root);
    bool is_root = node.position == 0;
    struct blocks row =
        subtree_row(coll, node, is_root ? block_at(&args->send, coll->rank) : args->receive.span);
    if (is_root)
        coll_pack_all(coll, &row, &args->send, args->root);
    scatter_row(coll, node, &row, 0, variant);
    if (!is_root)
        coll_copy(coll, args->receive.span, block_at(&row, 0));
}

/* Uneven blocks. Only the root knows their sizes, so each edge first carries those of its subtree,
 * as the places of the blocks in a packed row: one more than there are nodes. */
static struct span places_of(int64_t *starts, int first, int end)
{
    return span_of_bytes(starts + first, (end - first + 1) * (int64_t)sizeof *starts);
}

static int subtree_end(struct subtree node, int child)
{
    return (int)min_int64(2 * (int64_t)child, node.size);
}

static struct blocks uneven_row(struct coll *coll, struct subtree node, struct span like,
                                const int64_t *starts)
{
    return (struct blocks){coll_scratch_bytes(coll, like, starts[node.size]), node.size,
                           .starts = starts};
}

void binomial_gatherv(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    (void)variant;
    struct subtree node = subtree_of(coll, args->root);
    bool is_root = node.position == 0;
    struct span own = is_root ? block_at(&args->receive, coll->rank) : args->send.span;
    int64_t *starts = coll_allocate(coll, ((size_t)node.size + 1) * sizeof *starts);
    starts[0] = 0;
    starts[1] = span_bytes(&own);
    for (int child = 1; child < node.size; child *= 2) {
        int64_t offset = starts[child];
        coll_receive(coll, wrapped(coll, coll->rank + child),
                     places_of(starts, child, subtree_end(node, child)));
        for (int i = child; i <= subtree_end(node, child); i++)
            starts[i] += offset;
    }
    coll_send(coll, node.parent, places_of(starts, 0, node.size));

    struct blocks row = uneven_row(coll, node, own, starts);
    gather_row(coll, node, &row, own);
    for (int i = 1; is_root && i < coll->size; i++)
        coll_copy(coll, block_at(&args->receive, wrapped(coll, coll->rank + i)), block_at(&row, i));
}

void binomial_scatterv(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    struct subtree node = subtree_of(coll, args->root);
    struct blocks row;
    if (node.position == 0) {
        row = coll_stage(coll, &args->send, args->root);
        coll_pack_all(coll, &row, &args->send, args->root);
    }
    int64_t *starts = coll_allocate(coll, ((size_t)node.size + 1) * sizeof *starts);
    coll_receive(coll, node.parent, places_of(starts, 0, node.size));
    for (int i = node.size; i >= 0; i--)
        starts[i] = node.position == 0 ? row_start(&row, i) : starts[i] - starts[0];
    if (node.position != 0)
        row = uneven_row(coll, node, args->receive.span, starts);
    for (int child = 1; child < node.size; child *= 2)
        coll_post_send(coll, wrapped(coll, coll->rank + child),
                       places_of(starts, child, subtree_end(node, child)));
    scatter_row(coll, node, &row, 0, &(struct variant){.far_first = true});
    coll_wait(coll);
    if (node.position != 0)
        coll_copy(coll, args->receive.span, block_at(&row, 0));
}

/* For long vectors: scatter P pieces, then allgather them. The root sends the vector about twice,
 * instead of log2 P times. Pieces are cut from the packed bytes, since ranks may use different
 * types. */
void scatter_allgather_bcast(struct coll *coll, const struct coll_args *args,
                             const struct variant *variant)
{
    struct subtree node = subtree_of(coll, args->root);
    struct span vector = args->receive.span;
    int64_t bytes = span_bytes(&vector);
    struct span packed = coll_packed(coll, vector, node.position == 0);
    /* The root is sent pieces that it already has, and its buffer may be read-only. */
    if (node.position == 0 && packed.owner)
        packed = coll_scratch_copy(coll, packed);

    struct blocks row = row_cut(packed, coll->size, (bytes + coll->size - 1) / coll->size);
    scatter_row(coll, node, &row, node.position,
                &(struct variant){.far_first = true, .skips_empty = true});
    if (variant->by_doubling)
        doubling_gather_row(coll, &row, args->root);
    else
        ring_pass_blocks(coll, &row, node.position);
    if (node.position != 0)
        coll_unpack(coll, vector, packed);
}
