#include "smpi/colls/algorithms.h"

#include "base/text.h"

/* Open MPI's segment sizes, from lines that it fitted between the numbers of ranks and of bytes. */

static int64_t pipeline_bcast_segment(int ranks, int64_t bytes)
{
    double size = (double)bytes;
    return ranks < 1.6134e-6 * size + 2.1102   ? KIB(128)
           : ranks < 2.3679e-6 * size + 1.1787 ? KIB(64)
           : ranks < 3.2118e-6 * size + 8.7936 ? KIB(16)
                                               : KIB(128);
}

static int64_t split_bcast_segment(int ranks, int64_t bytes)
{
    (void)ranks;
    return bytes < 370728 ? KIB(1) : KIB(8);
}

static int64_t pipeline_reduce_segment(int ranks, int64_t bytes)
{
    double kib = (double)bytes / 1024;
    return ranks > 0.0410 * kib + 9.7128   ? KIB(1)
           : ranks > 0.0033 * kib + 1.6761 ? KIB(32)
                                           : KIB(64);
}

static int64_t binomial_reduce_segment(int ranks, int64_t bytes)
{
    bool is_cut = bytes >= KIB(2) && ranks > 0.6016 * (double)bytes / 1024 + 1.3496 &&
                  (ranks >= 8 || bytes >= KIB(20));
    return is_cut ? KIB(1) : 0;
}

static int64_t handshake_head(int ranks, int64_t bytes)
{
    (void)ranks;
    return bytes > 92160 ? KIB(32) : KIB(1);
}

static void send_nothing(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    (void)coll;
    (void)args;
    (void)variant;
}

#define WHOLE WHOLE_COMMUNICATOR
#define PIPELINE_8K .segment_bytes = KIB(8), .full_segments = true, .ahead = ALL_AHEAD
#define SMP_ALLREDUCE(leaders)                                                                     \
    {                                                                                              \
        .within = "binomial", .among = (leaders), .back = "binomial_tree"                          \
    }

/* The names are SimGrid's, but for flat*, direct, two_level and mpich4_*. */
// clang-format off
static const struct algorithm algorithms[] = {
    {~0U, "nothing", send_nothing, {0}, NO_DATA},

    {ALLGATHERS, "direct", direct_exchange, {.order = ALTERNATING}, 0,
     "to and from every rank at once"},
    {ONLY(ALLGATHER), "spreading_simple", direct_exchange, {.order = ONWARD}, 0,
     "the same, each rank starting with the next"},
    {ALLGATHERS, "ring", pairwise_exchange, {.pairing = SHIFT}, 0,
     "straight to each rank in turn, despite the name"},
    {ALLGATHERS | ALLTOALLS, "pair", pairwise_exchange, {.pairing = XOR_IF_POSSIBLE}, POWER_OF_TWO,
     "one exchange with each rank in turn, paired by xor"},
    {ONLY(ALLGATHER), "NTSLR", ring_allgather, {0}, 0, "blocks go round a ring"},
    {ONLY(ALLGATHER), "NTSLR_NB", preposted_ring_allgather, {0}, 0,
     "a ring whose receives are all posted first"},
    {ONLY(ALLGATHERV), "mpich_ring", ring_allgather, {.min_piece_bytes = KIB(256)}, 0,
     "a ring, in pieces of 256 KiB or the smallest block"},
    {ONLY(ALLGATHERV), "mpich4_ring", ring_allgather, {.min_piece_bytes = KIB(32)}, 0,
     "a ring, in pieces of 32 KiB or the smallest block"},
    {ALLGATHERS, "ompi_neighborexchange", neighbour_allgather, {0}, 0,
     "two blocks with either neighbour by turns; ring on an odd number"},
    {ONLY(ALLGATHER), "bruck", bruck_allgather, {0}, 0, "Bruck's algorithm"},
    {ONLY(ALLGATHERV), "ompi_bruck", bruck_allgather, {0}, 0, "Bruck's algorithm"},
    {ONLY(ALLGATHER), "rdb", doubling_allgather, {0}, 0, "recursive doubling"},
    {ONLY(ALLGATHERV), "mpich_rdb", doubling_allgather, {0}, 0, "recursive doubling"},
    {ONLY(ALLGATHER), "rhv", reversed_allgather, {0}, POWER_OF_TWO,
     "recursive doubling that starts with the farthest rank"},
    {ONLY(ALLGATHER), "2dmesh", mesh_allgather, {.dimensions = 2}, GRID_2D,
     "along rows, then columns"},
    {ONLY(ALLGATHER), "3dmesh", mesh_allgather, {.dimensions = 3}, GRID_3D,
     "along rows, columns, then across planes"},
    {ALLGATHERS, "GB", gather_then_bcast, {0}, 0, "the configured gather, then bcast"},
    {ONLY(ALLGATHER), "smp_simple", two_level_allgather,
     {.all_within = true, .within = "ring", .among = "direct", .back = "flat_in_turn"}, EQUAL_HOSTS,
     "within hosts, among leaders at once, then to each rank in turn"},
    {ONLY(ALLGATHER), "SMP_NTS", leader_ring_allgather,
     {.all_within = true, .within = "ring", .on_one_host = "direct"}, EQUAL_HOSTS,
     "a ring of leaders that feeds a chain in each host"},
    {ONLY(ALLGATHER), "loosely_lr", parallel_rings_allgather, {0}, EQUAL_HOSTS,
     "a ring for each position in a host, shared within hosts"},
    {ONLY(ALLGATHER), "mvapich2_smp", two_level_allgather, {.among = "mpich"}, EQUAL_HOSTS,
     "a gather within hosts, mpich among leaders, a bcast"},

    {ONLY(ALLTOALL), "basic_linear", direct_exchange, {0}, 0, "to and from every rank at once"},
    {UNEVEN_ALLTOALLS, "ompi_basic_linear", direct_exchange, {.order = ASCENDING}, 0,
     "to and from every rank at once"},
    {ONLY(ALLTOALL), "ring", pairwise_exchange, {.pairing = SHIFT}, 0,
     "one exchange with each rank in turn, by shifts"},
    {UNEVEN_ALLTOALLS, "ring", pairwise_exchange, {.pairing = XOR_IF_POSSIBLE}, 0,
     "pair on a power of two, else by shifts"},
    {ALLTOALLS, "ring_one_barrier", pairwise_exchange, {.pacing = ONE_BARRIER}, 0,
     "by shifts, after a barrier"},
    {ALLTOALLS, "ring_mpi_barrier", pairwise_exchange, {.pacing = BARRIER_EACH_STEP}, 0,
     "by shifts, with a barrier before each step"},
    {ALLTOALLS, "ring_light_barrier", pairwise_exchange, {.pacing = HANDSHAKES}, 0,
     "by shifts, with a handshake between steps"},
    {ALLTOALLS, "pair_one_barrier", pairwise_exchange,
     {.pairing = XOR_IF_POSSIBLE, .pacing = ONE_BARRIER}, POWER_OF_TWO, "pair, after a barrier"},
    {ALLTOALLS, "pair_mpi_barrier", pairwise_exchange,
     {.pairing = XOR_IF_POSSIBLE, .pacing = BARRIER_EACH_STEP}, POWER_OF_TWO,
     "pair, with a barrier before each step"},
    {ALLTOALLS, "pair_light_barrier", pairwise_exchange,
     {.pairing = XOR_IF_POSSIBLE, .pacing = HANDSHAKES}, POWER_OF_TWO,
     "pair, with a handshake between steps"},
    {ONLY(ALLTOALL), "pair_rma", fenced_exchange, {0}, POWER_OF_TWO,
     "a put to each rank, between the fences of a new window"},
    {ONLY(ALLTOALL), "bruck", bruck_alltoall, {0}, 0, "Bruck's algorithm"},
    {UNEVEN_ALLTOALLS, "bruck", direct_exchange, {.window = 4}, 0,
     "four ranks at a time, despite the name"},
    {ONLY(ALLTOALL), "rdb", doubling_alltoall, {0}, 0, "recursive doubling of whole send buffers"},
    {ONLY(ALLTOALL), "2dmesh", mesh_alltoall, {.dimensions = 2}, GRID_2D,
     "whole send buffers along rows, then blocks along columns"},
    {ONLY(ALLTOALL), "3dmesh", mesh_alltoall, {.dimensions = 3}, GRID_3D,
     "whole send buffers within planes, then blocks across them"},
    {ONLY(ALLTOALL), "mvapich2_scatter_dest", direct_exchange,
     {.window = 4, .sends_to_self = true, .skips_empty = true}, 0,
     "four ranks at a time, oneself included"},
    {ALLTOALLS, "mpich4_scattered", direct_exchange, {.window = 32, .skips_empty = true}, 0,
     "32 ranks at a time"},

    {ONLY(BARRIER), "ompi_basic_linear", flat_barrier, {0}, 0, "to rank 0 and back"},
    {ONLY(BARRIER), "ompi_tree", tree_barrier, {0}, 0, "up a binomial tree and back"},
    {ONLY(BARRIER), "ompi_bruck", bruck_barrier, {0}, 0, "dissemination"},
    {ONLY(BARRIER), "ompi_recursivedoubling", doubling_barrier, {0}, 0, "recursive doubling"},
    {ONLY(BARRIER), "mvapich2_pair", doubling_barrier, {0}, 0, "recursive doubling"},
    {ONLY(BARRIER), "ompi_two_procs", doubling_barrier, {0}, TWO_RANKS, "one exchange"},
    {ONLY(BARRIER), "ompi_doublering", ring_barrier, {0}, 0, "a token goes twice round a ring"},
    {ONLY(BARRIER), "mpich_smp", two_level_barrier,
     {.within = "ompi_bruck", .among = "ompi_bruck", .back = "binomial_tree"}, WHOLE,
     "dissemination within hosts and among leaders, then a bcast"},
    {ONLY(BARRIER), "two_level", two_level_barrier, {0}, WHOLE,
     "within hosts, among leaders, then a bcast within hosts"},

    {ONLY(BCAST), "binomial_tree", tree_bcast, {0}, 0, "down a binomial tree"},
    {ONLY(BCAST), "mvapich2_knomial_intra_node", tree_bcast,
     {.shape = FOUR_NOMIAL, .sending = SEND_BY_THREES}, 0, "down a 4-nomial tree"},
    {ONLY(BCAST), "flattree", flat_bcast, {0}, 0, "from the root to every rank at once"},
    {ONLY(BCAST), "flat_in_turn", flat_bcast, {.one_by_one = true}},
    {ONLY(BCAST), "flattree_pipeline", star_pipeline_bcast,
     {.segment_bytes = KIB(8), .ahead = ALL_AHEAD}, 0, "to each rank in turn, in segments of 8 KiB"},
    {ONLY(BCAST), "NTSL", tree_bcast,
     {.shape = CHAIN, PIPELINE_8K, .sending = SEND_POSTED, .via_first = true}, 0,
     "down a chain from rank 0, in segments of 8 KiB"},
    {ONLY(BCAST), "NTSL_Isend", tree_bcast,
     {.shape = CHAIN, PIPELINE_8K, .sending = SEND_POSTED, .via_first = true}, 0, "the same"},
    {ONLY(BCAST), "NTSB", tree_bcast,
     {.shape = HEAP, PIPELINE_8K, .sending = SEND_POSTED, .via_first = true}, 0,
     "down a binary tree from rank 0, in segments of 8 KiB"},
    {ONLY(BCAST), "ompi_pipeline", tree_bcast,
     {.shape = CHAIN, .segment_rule = pipeline_bcast_segment, .ahead = 1, .sending = SEND_BY_THREES},
     0, "down a chain, in segments of 16 to 128 KiB"},
    {ONLY(BCAST), "ompi_split_bintree", split_tree_bcast, {.segment_rule = split_bcast_segment}, 0,
     "half down each side of a binary tree, then a swap"},
    {ONLY(BCAST), "scatter_LR_allgather", scatter_allgather_bcast, {0}, 0,
     "a binomial scatter, then a ring"},
    {ONLY(BCAST), "scatter_rdb_allgather", scatter_allgather_bcast, {.by_doubling = true}, 0,
     "a binomial scatter, then recursive doubling"},
    {ONLY(BCAST), "SMP_binomial", tree_bcast, {.two_levels = true, .via_first = true}, EQUAL_HOSTS,
     "binomial trees among leaders and within hosts"},
    {ONLY(BCAST), "SMP_binary", tree_bcast,
     {.shape = HEAP, PIPELINE_8K, .two_levels = true, .via_first = true}, EQUAL_HOSTS,
     "binary trees at both levels, in segments of 8 KiB"},
    {ONLY(BCAST), "SMP_linear", tree_bcast,
     {.shape = CHAIN, PIPELINE_8K, .two_levels = true, .via_first = true,
      .on_one_host = "binomial_tree"}, EQUAL_HOSTS, "chains at both levels, in segments of 8 KiB"},
    {ONLY(BCAST), "mvapich2_inter_node", two_level_bcast, {.within = "mpich", .among = "mpich"},
     WHOLE, "mpich among leaders, then within hosts"},
    {ONLY(BCAST), "mvapich2_intra_node", sized_two_level_bcast,
     {.within = "mpich", .among = "mpich"}, WHOLE,
     "two levels beyond 64 ranks or from 16 to 512 KiB, else flat"},
    {ONLY(BCAST), "two_level", two_level_bcast, {0}, WHOLE, "among leaders, then within hosts"},
    {ONLY(BCAST), "arrival_pattern_aware", arrival_chain_bcast,
     {PIPELINE_8K, .sending = SEND_POSTED, .via_first = true}, 0,
     "down chains of the ranks that have come, or else to the lowest"},
    {ONLY(BCAST), "arrival_pattern_aware_wait", arrival_chain_bcast,
     {PIPELINE_8K, .sending = SEND_POSTED, .via_first = true, .is_patient = true}, 0,
     "down chains of the ranks that have come"},
    {ONLY(BCAST), "arrival_scatter", arrival_scatter_bcast,
     {.segment_bytes = INT64_MAX, .via_first = true, .is_patient = true}, 0,
     "a scatter and a ring among the ranks that have come"},

    {GATHERS, "flat", flat_gather, {0}, 0, "from every rank at once"},
    {GATHERS, "ompi_basic_linear", flat_gather, {.one_by_one = true}, 0, "from each rank in turn"},
    {ONLY(GATHERV), "mpich4_linear", flat_gather, {.skips_empty = true}, 0,
     "at once, from the ranks that have data"},
    {ONLY(GATHER), "ompi_linear_sync", handshake_gather, {.segment_rule = handshake_head}, 0,
     "from each rank in turn, when it is asked"},
    {ONLY(GATHER), "ompi_binomial", binomial_gather, {0}, 0, "up a binomial tree"},
    {ONLY(GATHERV), "binomial", binomial_gatherv, {0}, 0, "up a binomial tree, the sizes first"},
    {ONLY(GATHER), "mvapich2_two_level", two_level_gather,
     {.within = "ompi_binomial", .among = "ompi_basic_linear"}, WHOLE,
     "up a binomial tree within hosts, then from each leader in turn"},

    {SCATTERS, "ompi_linear_nb", flat_scatter, {0}, 0, "to every rank at once"},
    {SCATTERS, "ompi_basic_linear", flat_scatter, {.one_by_one = true}, 0, "to each rank in turn"},
    {ONLY(SCATTERV), "mpich4_linear", flat_scatter, {.skips_empty = true}, 0,
     "at once, to the ranks that get data"},
    {ONLY(SCATTER), "ompi_binomial", binomial_scatter, {0}, 0,
     "down a binomial tree, the nearest child first"},
    {ONLY(SCATTER), "mpich4_binomial", binomial_scatter, {.far_first = true}, 0,
     "down a binomial tree, the farthest child first"},
    {ONLY(SCATTERV), "binomial", binomial_scatterv, {0}, 0, "down a binomial tree, the sizes first"},
    {ONLY(SCATTER), "mvapich2_two_level_direct", two_level_scatter,
     {.within = "ompi_binomial", .among = "ompi_basic_linear", .on_one_host = "ompi_basic_linear"},
     WHOLE, "to each leader in turn, then down a binomial tree"},
    {ONLY(SCATTER), "mvapich2_two_level_binomial", two_level_scatter,
     {.within = "ompi_binomial", .among = "ompi_binomial", .on_one_host = "ompi_basic_linear"},
     WHOLE, "binomial trees among leaders and within hosts"},
    {ONLY(SCATTER), "two_level", two_level_scatter, {0}, WHOLE, "among leaders, then within hosts"},

    {ONLY(REDUCE), "flat", flat_reduce, {0}, 0, "from every rank at once"},
    {ONLY(REDUCE), "ompi_basic_linear", flat_reduce, {.one_by_one = true}, 0,
     "from each rank in turn"},
    {ONLY(REDUCE), "flat_tree", flat_reduce, {.one_by_one = true}, 0, "from each rank in turn"},
    {ONLY(REDUCE), "binomial", tree_reduce, {0}, 0, "up a binomial tree"},
    {ONLY(REDUCE), "mvapich2_knomial", tree_reduce, {.shape = FOUR_NOMIAL, .ahead = ALL_AHEAD}, 0,
     "up a 4-nomial tree"},
    {ONLY(REDUCE), "NTSL", tree_reduce, {.shape = CHAIN, PIPELINE_8K, .sending = SEND_POSTED}, 0,
     "up a chain, in segments of 8 KiB"},
    {ONLY(REDUCE), "ompi_pipeline", tree_reduce,
     {.shape = CHAIN, .segment_rule = pipeline_reduce_segment, .ahead = 1}, 0,
     "up a chain, in segments of 1 to 64 KiB"},
    {ONLY(REDUCE), "ompi_chain", tree_reduce,
     {.shape = CHAINS, .segment_bytes = KIB(64), .ahead = 1}, 0,
     "up several chains, in segments of 64 KiB"},
    {ONLY(REDUCE), "ompi_binary", tree_reduce,
     {.shape = LEVEL_BINARY, .segment_bytes = KIB(32), .ahead = 1}, COMMUTATIVE,
     "up a binary tree, in segments of 32 KiB"},
    {ONLY(REDUCE), "ompi_binomial", tree_reduce,
     {.segment_rule = binomial_reduce_segment, .ahead = 1}, 0,
     "up a binomial tree, middling vectors in segments of 1 KiB"},
    {ONLY(REDUCE), "ompi_in_order_binary", tree_reduce, {.shape = IN_ORDER, .ahead = 1}, 0,
     "up a binary tree to the last rank, and on to the root"},
    {ONLY(REDUCE), "scatter_gather", halving_reduce, {0}, 0, "recursive halving, then a gather"},
    {ONLY(REDUCE), "rab", halving_reduce, {.is_original = true}, 0,
     "the same, in Rabenseifner's own form"},
    {ONLY(REDUCE), "arrival_pattern_aware", arrival_chain_reduce,
     {PIPELINE_8K, .sending = SEND_POSTED, .is_patient = true}, COMMUTATIVE,
     "up chains of the ranks that have come"},
    {ONLY(REDUCE), "mvapich2_two_level", sized_two_level_reduce,
     {.within = "mpich", .among = "mpich"}, WHOLE | COMMUTATIVE,
     "mpich within hosts, then among leaders"},
    {ONLY(REDUCE), "two_level", two_level_reduce, {0}, WHOLE | COMMUTATIVE,
     "within hosts, then among leaders"},

    {ONLY(ALLREDUCE), "flat_bcast", flat_reduce_then_bcast, {0}, 0,
     "a flat reduce, then a binomial bcast"},
    {ONLY(ALLREDUCE), "redbcast", reduce_then_bcast, {0}, 0, "the configured reduce, then bcast"},
    {ONLY(ALLREDUCE), "binomial", reduce_then_bcast, {.within = "binomial", .back = "binomial_tree"}},
    {ONLY(ALLREDUCE), "rdb", doubling_allreduce, {0}, 0, "recursive doubling"},
    {ONLY(ALLREDUCE), "rab_rdb", halving_allreduce, {0}, 0, "recursive halving, then doubling"},
    {ONLY(ALLREDUCE), "mvapich2_rs", halving_allreduce, {.by_doubling = true, .skips_empty = true},
     0, "rab_rdb, or rdb with too few elements to halve"},
    {ONLY(ALLREDUCE), "rab", halving_allreduce, {.is_original = true}, 0,
     "rab_rdb in Rabenseifner's own form"},
    {ONLY(ALLREDUCE), "rab1", halving_then_allgather, {0}, POWER_OF_TWO | COMMUTATIVE,
     "recursive halving, then the configured allgather"},
    {ONLY(ALLREDUCE), "rab2", alltoall_then_allgather, {0}, 0,
     "the configured alltoall, then allgather"},
    {ONLY(ALLREDUCE), "lr", ring_allreduce, {0}, COMMUTATIVE, "twice round a ring"},
    {ONLY(ALLREDUCE), "lr_at_once", ring_allreduce, {.takes_rest = true}, COMMUTATIVE},
    {ONLY(ALLREDUCE), "ompi_ring_segmented", segmented_ring_allreduce, {.segment_bytes = KIB(1024)},
     COMMUTATIVE, "lr, with blocks beyond 1 MiB reduced in slices"},
    {ONLY(ALLREDUCE), "smp_binomial", two_level_allreduce, SMP_ALLREDUCE("binomial"),
     WHOLE | COMMUTATIVE, "up and down binomial trees, within hosts and among leaders"},
    {ONLY(ALLREDUCE), "smp_binomial_pipeline", pipelined_two_level_allreduce, {0},
     WHOLE | COMMUTATIVE, "the same, in segments of 4,096 elements"},
    {ONLY(ALLREDUCE), "smp_rdb", two_level_allreduce, SMP_ALLREDUCE("rdb"), WHOLE | COMMUTATIVE,
     "binomial within hosts, rdb among leaders"},
    {ONLY(ALLREDUCE), "smp_rsag", two_level_allreduce, SMP_ALLREDUCE("lr_at_once"),
     WHOLE | COMMUTATIVE, "binomial within hosts, twice round a ring of leaders"},
    {ONLY(ALLREDUCE), "smp_rsag_lr", two_level_allreduce, SMP_ALLREDUCE("lr_at_once"),
     WHOLE | COMMUTATIVE, "the same"},
    {ONLY(ALLREDUCE), "smp_rsag_rab", two_level_allreduce, SMP_ALLREDUCE("rab_rdb"),
     WHOLE | COMMUTATIVE | POWER_OF_TWO, "binomial within hosts, rab_rdb among leaders"},
    {ONLY(ALLREDUCE), "mvapich2_two_level", two_level_allreduce,
     {.all_within = true, .within = "mpich", .among = "rdb"}, WHOLE | COMMUTATIVE,
     "mpich within hosts, rdb among leaders, a bcast"},
    {ONLY(ALLREDUCE), "two_level", two_level_allreduce, {0}, WHOLE | COMMUTATIVE,
     "a reduce within hosts, an allreduce among leaders, a bcast"},

    {ONLY(REDUCE_SCATTER), "flat_scatter", flat_reduce_then_scatter, {0}, 0,
     "a flat reduce, then a scatterv"},
    {ONLY(REDUCE_SCATTER), "mpich_pair", pairwise_reduce_scatter, {0}, COMMUTATIVE,
     "one exchange with each rank in turn"},
    {ONLY(REDUCE_SCATTER), "ompi_ring", ring_reduce_scatter, {0}, COMMUTATIVE, "round a ring"},
    {ONLY(REDUCE_SCATTER), "mpich_rdb", doubling_reduce_scatter, {0}, 0, "recursive doubling"},
    {ONLY(REDUCE_SCATTER), "ompi_basic_recursivehalving", halving_reduce_scatter, {0}, COMMUTATIVE,
     "recursive halving"},
    {ONLY(REDUCE_SCATTER), "ompi_butterfly", butterfly_reduce_scatter, {0}, 0,
     "recursive halving in the order of ranks, then a swap"},
    {ONLY(REDUCE_SCATTER), "mpich_noncomm", ordered_halving_reduce_scatter, {0},
     POWER_OF_TWO | EQUAL_COUNTS, "recursive halving in the order of ranks"},

    {ONLY(SCAN), "direct", direct_scan, {0}, 0, "to every higher rank at once"},
    {ONLY(EXSCAN), "direct", direct_scan, {.exclusive = true}, 0, "to every higher rank at once"},
    {ONLY(SCAN), "rdb", doubling_scan, {0}, 0, "recursive doubling"},
    {ONLY(EXSCAN), "rdb", doubling_scan, {.exclusive = true}, 0, "recursive doubling"},
    {0},
};
// clang-format on

const struct algorithm *algorithm_after(const struct algorithm *previous,
                                        enum coll_operation operation)
{
    for (const struct algorithm *next = previous ? previous + 1 : algorithms; next->name; next++)
        if (algorithm_serves(next, operation) && next->description)
            return next;
    return NULL;
}

const struct algorithm *algorithm_find(enum coll_operation operation, const char *name)
{
    for (const struct algorithm *algorithm = algorithms; algorithm->name; algorithm++)
        if (algorithm_serves(algorithm, operation) && text_equals(algorithm->name, name))
            return algorithm;
    return NULL;
}

bool algorithms_are_alike(const struct algorithm *a, const struct algorithm *b)
{
    /* Padding and copies of one text could only make alike rows seem different, at a trial's cost.
     */
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    return a->run == b->run && memcmp(&a->variant, &b->variant, sizeof a->variant) == 0;
}

const char *operation_name(enum coll_operation operation)
{
    static const char *const names[COLL_OPERATIONS] = {
        "allgather",      "allgatherv", "allreduce", "alltoall", "alltoallv", "alltoallw",
        "barrier",        "bcast",      "exscan",    "gather",   "gatherv",   "reduce",
        "reduce_scatter", "scan",       "scatter",   "scatterv"};
    return names[operation];
}

enum coll_operation operation_find(const char *name)
{
    enum coll_operation operation = 0;
    while (operation < COLL_OPERATIONS && !text_equals(operation_name(operation), name))
        operation++;
    return operation;
}
