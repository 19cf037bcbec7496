#include "smpi/colls/algorithms.h"

#include "base/text.h"

#define FOR(operation) (1U << COLL_##operation)
#define ALLGATHERS (FOR(ALLGATHER) | FOR(ALLGATHERV))
#define UNEVEN_ALLTOALLS (FOR(ALLTOALLV) | FOR(ALLTOALLW))
#define ALLTOALLS (FOR(ALLTOALL) | UNEVEN_ALLTOALLS)
#define GATHERS (FOR(GATHER) | FOR(GATHERV))
#define SCATTERS (FOR(SCATTER) | FOR(SCATTERV))

/* The names are SimGrid's, but for flat*, direct, two_level and mpich4_*. */
// clang-format off
const struct algorithm algorithms[] = {
    {ALLGATHERS, "direct", direct_exchange, {.order = ALTERNATING}, 0,
     "to and from every rank at once"},
    {FOR(ALLGATHER), "spreading_simple", direct_exchange, {.order = ONWARD}, 0,
     "the same, each rank starting with the next"},
    {ALLGATHERS, "ring", pairwise_exchange, {.pairing = SHIFT}, 0,
     "straight to each rank in turn, despite the name"},
    {ALLGATHERS | ALLTOALLS, "pair", pairwise_exchange, {.pairing = XOR_IF_POSSIBLE}, POWER_OF_TWO,
     "one exchange with each rank in turn, paired by xor"},
    {FOR(ALLGATHER), "NTSLR", ring_allgather, {0}, 0, "blocks go round a ring"},
    {FOR(ALLGATHERV), "mpich_ring", ring_allgather, {.min_piece_bytes = 256 << 10}, 0,
     "a ring, in pieces of 256 KiB or the smallest block"},
    {FOR(ALLGATHERV), "mpich4_ring", ring_allgather, {.min_piece_bytes = 32 << 10}, 0,
     "a ring, in pieces of 32 KiB or the smallest block"},
    {FOR(ALLGATHER), "bruck", bruck_allgather, {0}, 0, "Bruck's algorithm"},
    {FOR(ALLGATHERV), "ompi_bruck", bruck_allgather, {0}, 0, "Bruck's algorithm"},
    {FOR(ALLGATHER), "rdb", doubling_allgather, {0}, 0, "recursive doubling"},
    {FOR(ALLGATHERV), "mpich_rdb", doubling_allgather, {0}, 0, "recursive doubling"},

    {FOR(ALLTOALL), "basic_linear", direct_exchange, {0}, 0, "to and from every rank at once"},
    {UNEVEN_ALLTOALLS, "ompi_basic_linear", direct_exchange, {.order = ASCENDING}, 0,
      "to and from every rank at once"},
    {FOR(ALLTOALL), "ring", pairwise_exchange, {.pairing = SHIFT}, 0,
     "one exchange with each rank in turn, by shifts"},
    {UNEVEN_ALLTOALLS, "ring", pairwise_exchange, {.pairing = XOR_IF_POSSIBLE}, 0,
     "pair on a power of two, else by shifts"},
    {FOR(ALLTOALL), "bruck", bruck_alltoall, {0}, 0, "Bruck's algorithm"},
    {UNEVEN_ALLTOALLS, "bruck", direct_exchange, {.window = 4}, 0,
     "four ranks at a time, despite the name"},
    {FOR(ALLTOALL), "mvapich2_scatter_dest", direct_exchange,
     {.window = 4, .sends_to_self = true, .skips_empty = true}, 0,
     "four ranks at a time, oneself included"},
    {ALLTOALLS, "mpich4_scattered", direct_exchange, {.window = 32, .skips_empty = true}, 0,
     "32 ranks at a time"},

    {FOR(BARRIER), "ompi_basic_linear", flat_barrier, {0}, 0, "to rank 0 and back"},
    {FOR(BARRIER), "ompi_bruck", bruck_barrier, {0}, 0, "dissemination"},
    {FOR(BARRIER), "two_level", two_level_barrier, {0}, WHOLE_COMMUNICATOR,
     "within hosts, among hosts, then a bcast within hosts"},

    {FOR(BCAST), "binomial_tree", binomial_bcast, {0}, 0, "down a binomial tree"},
    {FOR(BCAST), "flattree", flat_bcast, {0}, 0, "from the root to every rank at once"},
    {FOR(BCAST), "scatter_LR_allgather", scatter_allgather_bcast, {0}, 0,
     "a binomial scatter, then a ring"},
    {FOR(BCAST), "scatter_rdb_allgather", scatter_allgather_bcast, {.by_doubling = true}, 0,
     "a binomial scatter, then recursive doubling"},
    {FOR(BCAST), "two_level", two_level_bcast, {0}, WHOLE_COMMUNICATOR,
     "among hosts, then within them"},

    {GATHERS, "flat", flat_gather, {0}, 0, "from every rank at once"},
    {GATHERS, "ompi_basic_linear", flat_gather, {.one_by_one = true}, 0, "from each rank in turn"},
    {FOR(GATHERV), "mpich4_linear", flat_gather, {.skips_empty = true}, 0,
     "at once, from the ranks that have data"},
    {FOR(GATHER), "ompi_binomial", binomial_gather, {0}, 0, "up a binomial tree"},

    {SCATTERS, "ompi_linear_nb", flat_scatter, {0}, 0, "to every rank at once"},
    {SCATTERS, "ompi_basic_linear", flat_scatter, {.one_by_one = true}, 0, "to each rank in turn"},
    {FOR(SCATTERV), "mpich4_linear", flat_scatter, {.skips_empty = true}, 0,
     "at once, to the ranks that get data"},
    {FOR(SCATTER), "ompi_binomial", binomial_scatter, {0}, 0,
     "down a binomial tree, the nearest child first"},
    {FOR(SCATTER), "mpich4_binomial", binomial_scatter, {.far_first = true}, 0,
     "down a binomial tree, the farthest child first"},

    {FOR(REDUCE), "flat", flat_reduce, {0}, 0, "from every rank at once"},
    {FOR(REDUCE), "ompi_basic_linear", flat_reduce, {.one_by_one = true}, 0, "from each rank in turn"},
    {FOR(REDUCE), "flat_tree", flat_reduce, {.one_by_one = true}, 0, "from each rank in turn"},
    {FOR(REDUCE), "binomial", binomial_reduce, {0}, 0, "up a binomial tree"},
    {FOR(REDUCE), "scatter_gather", halving_reduce, {0}, 0, "recursive halving, then a gather"},
    {FOR(REDUCE), "two_level", two_level_reduce, {0}, WHOLE_COMMUNICATOR | COMMUTATIVE,
     "within hosts, then among them"},

    {FOR(ALLREDUCE), "flat_bcast", flat_reduce_then_bcast, {0}, 0,
     "a flat reduce, then a binomial bcast"},
    {FOR(ALLREDUCE), "redbcast", reduce_then_bcast, {0}, 0, "the configured reduce, then bcast"},
    {FOR(ALLREDUCE), "rdb", doubling_allreduce, {0}, 0, "recursive doubling"},
    {FOR(ALLREDUCE), "rab_rdb", halving_allreduce, {0}, 0, "recursive halving, then doubling"},
    {FOR(ALLREDUCE), "lr", ring_allreduce, {0}, COMMUTATIVE, "twice round a ring"},
    {FOR(ALLREDUCE), "two_level", two_level_allreduce, {0}, WHOLE_COMMUNICATOR | COMMUTATIVE,
     "a reduce within hosts, an allreduce among them, a bcast"},

    {FOR(REDUCE_SCATTER), "flat_scatter", flat_reduce_then_scatter, {0}, 0,
     "a flat reduce, then a scatterv"},
    {FOR(REDUCE_SCATTER), "mpich_pair", pairwise_reduce_scatter, {0}, COMMUTATIVE,
     "one exchange with each rank in turn"},
    {FOR(REDUCE_SCATTER), "mpich_rdb", doubling_reduce_scatter, {0}, 0, "recursive doubling"},
    {FOR(REDUCE_SCATTER), "ompi_basic_recursivehalving", halving_reduce_scatter, {0}, COMMUTATIVE,
     "recursive halving"},
    {FOR(REDUCE_SCATTER), "mpich_noncomm", ordered_halving_reduce_scatter, {0},
     POWER_OF_TWO | EQUAL_COUNTS, "recursive halving that keeps the order of ranks"},

    {FOR(SCAN), "direct", direct_scan, {0}, 0, "to every higher rank at once"},
    {FOR(EXSCAN), "direct", direct_scan, {.exclusive = true}, 0, "to every higher rank at once"},
    {FOR(SCAN), "rdb", doubling_scan, {0}, 0, "recursive doubling"},
    {FOR(EXSCAN), "rdb", doubling_scan, {.exclusive = true}, 0, "recursive doubling"},
    {0},
};
// clang-format on

const struct algorithm *algorithm_find(enum coll_operation operation, const char *name)
{
    for (const struct algorithm *algorithm = algorithms; algorithm->name; algorithm++)
        if (algorithm_serves(algorithm, operation) && text_equals(algorithm->name, name))
            return algorithm;
    return NULL;
}

const char *operation_name(enum coll_operation operation)
{
    static const char *const names[COLL_OPERATIONS] = {
        "allgather",      "allgatherv", "allreduce", "alltoall", "alltoallv", "alltoallw",
        "barrier",        "bcast",      "exscan",    "gather",   "gatherv",   "reduce",
        "reduce_scatter", "scan",       "scatter",   "scatterv"};
    return names[operation];
}

const char *need_description(unsigned needs)
{
    if (needs & POWER_OF_TWO)
        return "a power of two";
    if (needs & COMMUTATIVE)
        return "a commutative operation";
    return needs & EQUAL_COUNTS ? "equal counts" : NULL;
}
