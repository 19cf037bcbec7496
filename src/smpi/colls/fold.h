/* Brings P ranks down to a power of two for a reduction. The first ranks pair up; in each pair one
 * hands its vector to the other, which stands for both. Survivors keep the order of ranks. */
#pragma once

#include "smpi/colls/coll.h"

enum survivor { EVEN_SURVIVES, ODD_SURVIVES };

struct fold {
    int size, pairs;
    int position; /* among the survivors; -1 for a rank that dropped out */
    enum survivor survivor;
};

static inline int fold_rank_at(const struct fold *fold, int position)
{
    return position < fold->pairs ? 2 * position + (int)fold->survivor : position + fold->pairs;
}

/* A survivor's `partial` takes in its partner's, through `incoming`. */
static inline struct fold fold_in(struct coll *coll, const struct op *op, enum survivor survivor,
                                  struct span partial, struct span incoming)
{
    int size = floor_power_of_two(coll->size);
    struct fold fold = {size, coll->size - size, coll->rank - (coll->size - size), survivor};
    if (coll->rank >= 2 * fold.pairs)
        return fold;
    int partner = coll->rank ^ 1;
    if (coll->rank % 2 == (int)survivor) {
        coll_receive(coll, partner, incoming);
        coll_combine(coll, op, partial, incoming, partner < coll->rank);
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
