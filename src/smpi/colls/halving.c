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

/* The exchanges of a rising halving in reverse, from the block `first` to the whole row. */
static void double_back(struct coll *coll, const struct fold *fold, const struct blocks *row,
                        int first)
{
    for (int held = 1; held < fold->size; first &= ~held, held *= 2) {
        int peer = fold_rank_at(fold, fold->position ^ fold->size / 2 / held);
        coll_exchange(coll, peer, row_range(row, first, first + held), peer,
                      row_range(row, first ^ held, (first ^ held) + held));
    }
}

static int reversed_bits(int value, int size)
{
    int reversed = 0;
    for (int bit = 1; bit < size; bit *= 2)
        reversed = 2 * reversed + ((value & bit) != 0);
    return reversed;
}

/* Each block first goes where a halving would have left it, so the long messages go to near ranks.
 */
void reversed_allgather(struct coll *coll, const struct coll_args *args,
                        const struct variant *variant)
{
    (void)variant;
    int mirror = reversed_bits(coll->rank, coll->size);
    if (mirror != coll->rank)
        coll_exchange(coll, mirror, args->send.span, mirror, block_at(&args->receive, mirror));
    struct fold fold = fold_nobody(coll, span_phantom(0));
    double_back(coll, &fold, &args->receive, mirror);
}

static struct blocks row_for(const struct fold *fold, struct span vector,
                             const struct variant *variant)
{
    return variant->is_original ? row_even(vector, fold->size)
                                : row_cut(vector, fold->size, vector.count / fold->size);
}

/* Halving, then doubling back: Rabenseifner's algorithm, for long vectors. */
void halving_allreduce(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    struct span result = args->receive.span;
    if (variant->skips_empty && result.count == 0)
        return;
    if (variant->by_doubling && result.count < floor_power_of_two(coll->size)) {
        doubling_allreduce(coll, args, variant);
        return;
    }
    struct fold fold = fold_in(coll, args->op, variant->is_original ? BY_HALVES : ODD_SURVIVES,
                               args->send.span, result);
    if (fold.position >= 0) {
        struct blocks row = row_for(&fold, result, variant);
        double_back(coll, &fold, &row, halve(coll, args->op, &fold, &row, RISING));
    }
    fold_out(coll, &fold, result, result);
}

void halving_then_allgather(struct coll *coll, const struct coll_args *args,
                            const struct variant *variant)
{
    (void)variant;
    struct blocks row = padded_row(coll, args->send.span);
    struct fold fold = fold_nobody(coll, coll_scratch(coll, row.span, row.span.count / 2));
    halve(coll, args->op, &fold, &row, FALLING);
    allgather_padded_row(coll, &row, args->receive.span);
}

/* Undoes a rising halving towards the root, which is at `goal`. A rank leaves once it has sent,
 * except in the original, where it goes on sending what nobody needs. */
static void gather_halves(struct coll *coll, const struct fold *fold, const struct blocks *row,
                          int first, int goal, int root, const struct variant *variant)
{
    for (int held = 1; held < fold->size; first &= ~held, held *= 2) {
        int distance = fold->size / 2 / held;
        int partner = fold->position ^ distance;
        int peer = partner == goal ? root : fold_rank_at(fold, partner);
        if (!((fold->position ^ goal) & distance)) {
            coll_receive(coll, peer, row_range(row, first ^ held, (first ^ held) + held));
            continue;
        }
        coll_send(coll, peer, row_range(row, first, first + held));
        if (!variant->is_original)
            return;
    }
}

void halving_reduce(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    int root = args->root;
    struct span own = args->send.span;
    struct span partial =
        coll->rank == root ? args->receive.span : coll_scratch(coll, own, own.count);
    struct fold fold =
        fold_in(coll, args->op, variant->is_original ? BY_HALVES : EVEN_SURVIVES, own, partial);
    struct blocks row = row_for(&fold, partial, variant);
    int first = fold.position >= 0 ? halve(coll, args->op, &fold, &row, RISING) : 0;

    int goal = fold_position_of(&fold, root);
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
        gather_halves(coll, &fold, &row, first, goal, root, variant);
}

/* A copy of the vector, reduced over each pair, in which a survivor has its pair's two blocks. */
struct folded_row {
    struct fold fold;
    struct blocks by_rank, by_position;
};

static struct folded_row fold_row(struct coll *coll, const struct coll_args *args)
{
    struct blocks by_rank = args->send;
    by_rank.span = coll_scratch(coll, by_rank.span, by_rank.span.count);
    struct fold fold = fold_in(coll, args->op, ODD_SURVIVES, args->send.span, by_rank.span);
    if (!by_rank.starts && !by_rank.longer)
        return (struct folded_row){fold,
                                   by_rank,
                                   {by_rank.span, fold.size, .are_paired = true,
                                    .step = by_rank.step, .longer = fold.pairs}};
    int64_t *starts = coll_allocate(coll, ((size_t)fold.size + 1) * sizeof *starts);
    for (int position = 0; position <= fold.size; position++)
        starts[position] = row_start(&by_rank, position + (int)min_int64(position, fold.pairs));
    return (struct folded_row){fold, by_rank, {by_rank.span, fold.size, .starts = starts}};
}

void halving_reduce_scatter(struct coll *coll, const struct coll_args *args,
                            const struct variant *variant)
{
    (void)variant;
    struct folded_row row = fold_row(coll, args);
    if (row.fold.position >= 0) {
        halve(coll, args->op, &row.fold, &row.by_position, FALLING);
        coll_copy(coll, args->receive.span, block_at(&row.by_rank, coll->rank));
    }
    fold_out(coll, &row.fold, block_at(&row.by_rank, coll->rank & ~1), args->receive.span);
}

/* A rising halving, after which each survivor sends the blocks that it is left with to their ranks.
 */
void butterfly_reduce_scatter(struct coll *coll, const struct coll_args *args,
                              const struct variant *variant)
{
    (void)variant;
    struct folded_row row = fold_row(coll, args);
    int mirror = reversed_bits(fold_position_of(&row.fold, coll->rank), row.fold.size);
    int peer = fold_rank_at(&row.fold, mirror);
    if (row.fold.position < 0) {
        coll_receive(coll, peer, args->receive.span);
        return;
    }
    halve(coll, args->op, &row.fold, &row.by_position, RISING);
    if (mirror < row.fold.pairs)
        coll_send(coll, peer - 1, block_at(&row.by_rank, peer - 1));
    coll_exchange(coll, peer, block_at(&row.by_rank, peer), peer, args->receive.span);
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
    struct fold fold = fold_nobody(coll, coll_scratch(coll, row.span, row.span.count / 2));
    int own = halve(coll, args->op, &fold, &row, RISING);
    coll_copy(coll, args->receive.span, block_at(&row, own));
}
