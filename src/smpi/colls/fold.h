/* Brings P ranks down to a power of two for a reduction. The first ranks pair up; in each pair one
 * hands its vector to the other, which stands for both. Survivors keep the order of ranks. */
#pragma once

#include "smpi/colls/coll.h"

enum survivor { EVEN_SURVIVES, ODD_SURVIVES };

struct fold {
    int size, pairs;
    int position; /* among the survivors; -1 for a rank that dropped out */
    enum survivor survivor;
    struct span incoming; /* room for what a peer sends */
};

static inline int fold_rank_at(const struct fold *fold, int position)
{
    return position < fold->pairs ? 2 * position + (int)fold->survivor : position + fold->pairs;
}

/* `partial` starts as the rank's `own` vector. A survivor's then takes in its partner's. */
static inline struct fold fold_in(struct coll *coll, const struct op *op, enum survivor survivor,
                                  struct span own, struct span partial)
{
    coll_copy(coll, partial, own);
    int size = floor_power_of_two(coll->size);
    struct fold fold = {size, coll->size - size, coll->rank - (coll->size - size), survivor,
                        coll_scratch(coll, partial, partial.count)};
    if (coll->rank >= 2 * fold.pairs)
        return fold;
    int partner = coll->rank ^ 1;
    if (coll->rank % 2 == (int)survivor) {
        coll_receive(coll, partner, fold.incoming);
        coll_combine(coll, op, partial, fold.incoming, partner < coll->rank);
        fold.position = coll->rank / 2;
    } else {
        coll_send(coll, partner, partial);
        fold.position = -1;
    }
    return fold;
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
