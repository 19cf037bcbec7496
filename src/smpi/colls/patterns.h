/* The algorithms, by the pattern that they are made of. Each pattern has a file, where it is
 * written once; algorithms.c gives the names. Below, P is the number of ranks. */
#pragma once

#include "smpi/colls/coll.h"

/* Each pattern reads the fields that its declaration mentions. */
struct variant {
    int window;
    enum {
        OPPOSED,     /* receives from the next ranks, then sends to the previous ones */
        ONWARD,      /* receives from the next ranks, then sends to them */
        ASCENDING,   /* likewise, from rank 0 */
        ALTERNATING, /* from rank 0, a send and a receive for each */
    } order;
    enum { SHIFT, XOR_IF_POSSIBLE } pairing;
    bool one_by_one, far_first, by_doubling, sends_to_self, skips_empty, exclusive;
    int64_t min_piece_bytes;
};

typedef void coll_function(struct coll *coll, const struct coll_args *args,
                           const struct variant *variant);

/* flat.c: the root talks to each rank, at once or `one_by_one`; `skips_empty`. */
coll_function flat_scatter, flat_bcast, flat_gather, flat_reduce, flat_barrier;

/* direct.c: each rank talks to each other. */
coll_function direct_exchange;   /* `window`, `order`, `sends_to_self`, `skips_empty` */
coll_function pairwise_exchange; /* `pairing` */
coll_function pairwise_reduce_scatter;
coll_function direct_scan; /* `exclusive` */

/* ring.c */
coll_function ring_allgather; /* `min_piece_bytes`, if blocks travel in pieces */
coll_function ring_allreduce;
/* The rank holds block `held` of them, and ends with all. */
void ring_pass_blocks(struct coll *coll, const struct blocks *blocks, int held);

/* bruck.c */
coll_function bruck_allgather, bruck_alltoall, bruck_barrier;

/* binomial.c */
coll_function binomial_bcast, binomial_reduce, binomial_gather;
coll_function binomial_scatter;        /* `far_first` */
coll_function scatter_allgather_bcast; /* `by_doubling` */

/* doubling.c */
coll_function doubling_allgather, doubling_allreduce, doubling_reduce_scatter;
coll_function doubling_scan; /* `exclusive` */
/* Ranks are counted from `root`. Each holds its block of the row, and ends with all. */
void doubling_gather_row(struct coll *coll, const struct blocks *row, int root);

/* halving.c */
coll_function halving_allreduce, halving_reduce, halving_reduce_scatter,
    ordered_halving_reduce_scatter;

/* sequence.c: one collective after another. */
coll_function reduce_then_bcast, flat_reduce_then_bcast, flat_reduce_then_scatter;

/* two_level.c: within hosts, among their lowest ranks, and within hosts again. */
coll_function two_level_barrier, two_level_bcast, two_level_reduce, two_level_allreduce;
