/* Recursive halving: in each of log2 P exchanges a rank gives away half of the blocks that it still
 * holds, and reduces the other half. It sends about one vector in all. */
#include "smpi/colls/fold.h"
#include "smpi/colls/patterns.h"

enum distances {
    RISING,  /* keeps the order of ranks; a position ends with the block of its reversed bits */
    FALLING, /* a position ends with its own block */
};

/* The row has a block for each survivor. Returns the one that this rank is left with. */
static int halve(struct coll *coll, const struct op *op, const struct fold *fold,
                 const struct blocks *row, enum distances distances)
{
    int first = 0;
    for (int half = fold->size / 2; half > 0; half /= 2) {
        int distance = distances == FALLING ? half : fold->size / 2 / half;
        int peer = fold_rank_at(fold, fold->position ^ distance);
        first += peer < coll->rank ? half : 0;
        struct span kept = row_range(row, first, first + half);
        struct span theirs = span_slice(fold->incoming, 0, kept.count);
        coll_exchange(coll, peer, row_range(row, first ^ half, (first ^ half) + half), peer,
                      theirs);
        coll_combine(coll, op, kept, theirs, peer < coll->rank);
    }
    return first;
}

/* Halving, then the same exchanges in reverse: Rabenseifner's algorithm, for long vectors. */
void halving_allreduce(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    struct span result = args->receive.span;
    struct fold fold = fold_in(coll, args->op, ODD_SURVIVES, args->send.span, result);
    if (fold.position >= 0) {
        struct blocks row = row_cut(result, fold.size, result.count / fold.size);
        int first = halve(coll, args->op, &fold, &row, RISING);
        for (int held = 1; held < fold.size; first &= ~held, held *= 2) {
            int peer = fold_rank_at(&fold, fold.position ^ fold.size / 2 / held);
            coll_exchange(coll, peer, row_range(&row, first, first + held), peer,
                          row_range(&row, first ^ held, (first ^ held) + held));
        }
    }
    fold_out(coll, &fold, result, result);
}

/* Undoes a rising halving towards the root, which is at `goal`. A rank leaves once it has sent. */
static void gather_halves(struct coll *coll, const struct fold *fold, const struct blocks *row,
                          int first, int goal, int root)
{
    for (int held = 1; held < fold->size; first &= ~held, held *= 2) {
        int distance = fold->size / 2 / held;
        int partner = fold->position ^ distance;
        int peer = partner == goal ? root : fold_rank_at(fold, partner);
        if ((fold->position ^ goal) & distance) {
            coll_send(coll, peer, row_range(row, first, first + held));
            return;
        }
        coll_receive(coll, peer, row_range(row, first ^ held, (first ^ held) + held));
    }
}

void halving_reduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    int root = args->root;
    struct span own = args->send.span;
    struct span partial =
        coll->rank == root ? args->receive.span : coll_scratch(coll, own, own.count);
    struct fold fold = fold_in(coll, args->op, EVEN_SURVIVES, own, partial);
    struct blocks row = row_cut(partial, fold.size, partial.count / fold.size);
    int first = fold.position >= 0 ? halve(coll, args->op, &fold, &row, RISING) : 0;

    int goal = root < 2 * fold.pairs ? root / 2 : root - fold.pairs;
    if (fold_rank_at(&fold, goal) != root) { /* it dropped out, and takes over from rank 0 */
        goal = 0;
        if (coll->rank == 0) {
            coll_send(coll, root, block_at(&row, 0));
            return;
        }
        if (coll->rank == root) {
            coll_receive(coll, 0, block_at(&row, 0));
            fold.position = 0;
        }
    }
    if (fold.position >= 0)
        gather_halves(coll, &fold, &row, first, goal, root);
}

void halving_reduce_scatter(struct coll *coll, const struct coll_args *args,
                            const struct variant *variant)
{
    (void)variant;
    struct blocks by_rank = args->send;
    by_rank.span = coll_scratch(coll, by_rank.span, by_rank.span.count);
    struct fold fold = fold_in(coll, args->op, ODD_SURVIVES, args->send.span, by_rank.span);
    if (fold.position >= 0) {
        int64_t *starts = coll_allocate(coll, ((size_t)fold.size + 1) * sizeof *starts);
        for (int position = 0; position <= fold.size; position++)
            starts[position] = row_start(&by_rank, position + (int)min_int64(position, fold.pairs));
        halve(coll, args->op, &fold, &(struct blocks){by_rank.span, fold.size, .starts = starts},
              FALLING);
        coll_copy(coll, args->receive.span, block_at(&by_rank, coll->rank));
    }
    fold_out(coll, &fold, block_at(&by_rank, coll->rank & ~1), args->receive.span);
}

static int reversed_bits(int value, int size)
{
    int reversed = 0;
    for (int bit = 1; bit < size; bit *= 2)
        reversed = 2 * reversed + ((value & bit) != 0);
    return reversed;
}

/* Equal blocks are first put in the order in which a rising halving deals them out. */
void ordered_halving_reduce_scatter(struct coll *coll, const struct coll_args *args,
                                    const struct variant *variant)
{
    (void)variant;
    struct blocks row = args->send;
    row.span = coll_scratch(coll, row.span, row.span.count);
    for (int block = 0; block < coll->size; block++)
        coll_copy(coll, block_at(&row, reversed_bits(block, coll->size)),
                  block_at(&args->send, block));
    struct fold nobody_drops = {.size = coll->size,
                                .position = coll->rank,
                                .incoming = coll_scratch(coll, row.span, row.span.count / 2)};
    int own = halve(coll, args->op, &nobody_drops, &row, RISING);
    coll_copy(coll, args->receive.span, block_at(&row, own));
}
