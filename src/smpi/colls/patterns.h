/* The algorithms, by the pattern that they are made of. Each pattern has a file, where it is
 * written once; algorithms.c gives the names. Below, P is the number of ranks. */
#pragma once

#include "smpi/colls/coll.h"
#include "smpi/colls/shapes.h"

#include <limits.h>

#define KIB(count) ((int64_t)(count) << 10)

enum { ALL_AHEAD = INT_MAX };

/* How a node of a tree sends a segment on. */
enum sending {
    SEND_IN_TURN,   /* blocking */
    SEND_POSTED,    /* and waited for at the very end */
    SEND_BY_THREES, /* posted, and waited for after the last child and after every third before it
                     */
};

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
    enum { UNPACED, ONE_BARRIER, BARRIER_EACH_STEP, HANDSHAKES } pacing;
    int dimensions;

    /* Pipelines: see pipeline.h. */
    enum shape shape;
    int ahead; /* receives that are posted beyond the one that is waited for */
    enum sending sending;
    int64_t segment_bytes;                             /* 0 keeps the vector whole, or asks: */
    int64_t (*segment_rule)(int ranks, int64_t bytes); /* which may say 0 too */
    bool full_segments; /* what is left goes in a call of its own, and a lone segment is blocking */
    bool via_first;     /* the root hands the vector to rank 0, which starts the pipeline */
    bool two_levels;    /* a tree of leaders, each of which has one within its host */

    int64_t min_piece_bytes;
    bool one_by_one, far_first, by_doubling, sends_to_self, skips_empty, exclusive, takes_rest;
    bool is_original, is_patient, all_within;

    /* Stages, as coll_run_as() names them. */
    const char *within, *among, *back;
    const char *on_one_host; /* runs instead, if not null */
};

typedef void coll_function(struct coll *coll, const struct coll_args *args,
                           const struct variant *variant);

/* flat.c: the root talks to each rank, at once or `one_by_one`; `skips_empty`. */
coll_function flat_scatter, flat_bcast, flat_gather, flat_reduce, flat_barrier;
coll_function handshake_gather; /* `segment_rule`, for the head of a block */

/* direct.c: each rank talks to each other. */
coll_function direct_exchange,
    fenced_exchange;             /* `window`, `order`, `sends_to_self`, `skips_empty` */
coll_function pairwise_exchange; /* `pairing`, `pacing` */
coll_function pairwise_reduce_scatter;
coll_function direct_scan; /* `exclusive` */

/* ring.c */
coll_function ring_allgather; /* `min_piece_bytes`, if blocks travel in pieces */
coll_function preposted_ring_allgather, neighbour_allgather, ring_barrier;
/* The rank holds block `held` of them, and ends with all. The ring has a rank for each block. */
void ring_pass_between(struct coll *coll, int previous, int next, const struct blocks *blocks,
                       int held);
void ring_pass_blocks(struct coll *coll, const struct blocks *blocks, int held);
/* coll_expect() for the blocks of the others, in the order in which they come round. */
void ring_expect_blocks(struct coll *coll, const struct blocks *blocks);

/* ring_reduce.c */
coll_function ring_allreduce;           /* `takes_rest` */
coll_function segmented_ring_allreduce; /* `segment_bytes` */
coll_function ring_reduce_scatter;

/* bruck.c */
coll_function bruck_allgather, bruck_alltoall, bruck_barrier;

/* tree.c: pipelines along a tree of some `shape`. */
coll_function tree_bcast, tree_reduce, tree_barrier, split_tree_bcast, star_pipeline_bcast;

/* arrival.c: pipelines, to or from the ranks that have come; `is_patient`. */
coll_function arrival_chain_bcast, arrival_scatter_bcast, arrival_chain_reduce;

/* block_tree.c */
coll_function binomial_gather, binomial_gatherv, binomial_scatterv;
coll_function binomial_scatter;        /* `far_first` */
coll_function scatter_allgather_bcast; /* `by_doubling` */

/* doubling.c */
coll_function doubling_allgather, doubling_alltoall, doubling_barrier, doubling_allreduce,
    doubling_reduce_scatter;
coll_function doubling_scan; /* `exclusive` */
/* Ranks are counted from `root`. Each holds its block of the row, and ends with all. */
void doubling_gather_row(struct coll *coll, const struct blocks *row, int root);

/* halving.c. Rabenseifner's own form `is_original`. */
coll_function halving_allreduce; /* `skips_empty`; `by_doubling` if some blocks would be empty */
coll_function halving_reduce, halving_then_allgather, reversed_allgather;
coll_function halving_reduce_scatter, ordered_halving_reduce_scatter, butterfly_reduce_scatter;

/* mesh.c: a grid of 2 or 3 `dimensions`. */
coll_function mesh_allgather, mesh_alltoall;
bool mesh_exists(int ranks, int dimensions);

/* sequence.c: one collective after another. */
coll_function reduce_then_bcast; /* `within`, `back` */
coll_function flat_reduce_then_bcast, flat_reduce_then_scatter, gather_then_bcast,
    alltoall_then_allgather;
/* A copy of a vector, lengthened to P equal blocks; and the allgather that ends its reduction. */
struct blocks padded_row(struct coll *coll, struct span vector);
void allgather_padded_row(struct coll *coll, const struct blocks *row, struct span result);

/* two_level.c: `within` hosts, `among` their lowest ranks, and `back` within hosts; `on_one_host`.
 * With `all_within`, the first stage gives its result to all the ranks of a host. */
coll_function two_level_barrier, two_level_bcast, two_level_reduce, two_level_allreduce;
coll_function pipelined_two_level_allreduce, sized_two_level_bcast, sized_two_level_reduce;
/* Whether it has run what `on_one_host` names. */
bool ran_on_one_host(struct coll *coll, enum coll_operation operation, const struct coll_args *args,
                     const struct variant *variant);

/* two_level_blocks.c: the same for blocks. Allgathers need equal hosts. */
coll_function two_level_gather, two_level_scatter, two_level_allgather, leader_ring_allgather,
    parallel_rings_allgather;
