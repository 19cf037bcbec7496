/* Brings P ranks down to a power of two for a reduction. The first ranks pair up; in each pair one
 * hands its vector to the other, which stands for both. Survivors keep the order of ranks. */
#pragma once

#include "smpi/colls/coll.h"

enum folding {
    EVEN_SURVIVES,
    ODD_SURVIVES,
    BY_HALVES, /* each of a pair reduces half of the vector, and the even one survives */
};

struct fold {
    int size, pairs;
    int position;         /* among the survivors; -1 for a rank that dropped out */
    int survivor;         /* of a pair: 0 or 1 */
    struct span incoming; /* room for what a peer sends */
};

static inline int fold_rank_at(const struct fold *fold, int position)
{
    return position < fold->pairs ? 2 * position + fold->survivor : position + fold->pairs;
}

/* The position that stands for a rank. */
static inline int fold_position_of(const struct fold *fold, int rank)
{
    return rank < 2 * fold->pairs ? rank / 2 : rank - fold->pairs;
}

static inline void fold_by_halves(struct coll *coll, const struct op *op, struct span partial,
                                  struct span room)
{
    struct blocks halves = row_cut(partial, 2, partial.count / 2);
    int side = coll->rank % 2;
    int partner = coll->rank ^ 1;
    struct span theirs = span_slice(room, 0, block_at(&halves, side).count);
    coll_exchange(coll, partner, block_at(&halves, 1 - side), partner, theirs);
    coll_combine(coll, op, block_at(&halves, side), theirs, partner < coll->rank);
    (side ? coll_send : coll_receive)(coll, partner, block_at(&halves, 1));
}

/* `partial` starts as the rank's `own` vector. A survivor's then takes in its partner's. */
static inline struct fold fold_in(struct coll *coll, const struct op *op, enum folding folding,
                                  struct span own, struct span partial)
{
    coll_copy(coll, partial, own);
    int size = floor_power_of_two(coll->size);
    struct fold fold = {size, coll->size - size, .survivor = folding == ODD_SURVIVES,
                        .incoming = coll_scratch(coll, partial, partial.count)};
    fold.position = fold_position_of(&fold, coll->rank);
    if (coll->rank >= 2 * fold.pairs)
        return fold;
    int partner = coll->rank ^ 1;
    if (coll->rank % 2 != fold.survivor)
        fold.position = -1;
    if (folding == BY_HALVES) {
        fold_by_halves(coll, op, partial, fold.incoming);
    } else if (fold.position >= 0) {
        coll_receive(coll, partner, fold.incoming);
        coll_combine(coll, op, partial, fold.incoming, partner < coll->rank);
    } else {
        coll_send(coll, partner, partial);
    }
    return fold;
}

/* For a power of two. */
static inline struct fold fold_nobody(struct coll *coll, struct span incoming)
{
    return (struct fold){.size = coll->size, .position = coll->rank, .incoming = incoming};
}

/* Each survivor of a pair sends `out` to its partner, which receives it in `in`. */
static inline void fold_out(struct coll *coll, const struct fold *fold, struct span out,
                            struct span in)
{
    if (fold->position < 0)
        coll_receive(coll, coll->rank ^ 1, in);
    else if (fold->position < fold->pairs)
        coll_send(coll, coll->rank ^ 1, out);
}
