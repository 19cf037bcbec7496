/* The dynamic rules of Open MPI's tuned component, with the numbers of its versions 4.1 and 5.0. */
#include "outputs.h"
#include "smpi/colls/pipeline.h"

enum { MOST_ALGORITHMS = 10 };

static const struct counterpart {
    int number;
    /* The size that Open MPI's rules see: ours, ours for each rank, or nothing that follows ours.
     */
    enum { BY_BYTES, BY_TOTAL, BY_NOTHING } measure;
    /* Our names for its algorithms, by their numbers. */
    const char *algorithms[MOST_ALGORITHMS];
} counterparts[COLL_OPERATIONS] = {
    [COLL_ALLGATHER] = {0, BY_TOTAL, {[2] = "bruck", "rdb", "NTSLR", "ompi_neighborexchange"}},
    [COLL_ALLGATHERV] = {1, BY_BYTES, {[2] = "ompi_bruck", "mpich_ring", "ompi_neighborexchange"}},
    [COLL_ALLREDUCE] = {2,
                        BY_BYTES,
                        {[2] = "redbcast", "rdb", "lr", "ompi_ring_segmented", "rab_rdb"}},
    [COLL_ALLTOALL] = {3, BY_TOTAL, {[1] = "basic_linear", "ring", "bruck"}},
    [COLL_ALLTOALLV] = {4, BY_NOTHING, {[1] = "ompi_basic_linear", "ring"}},
    [COLL_BARRIER] = {6,
                      BY_NOTHING,
                      {[1] = "ompi_basic_linear",
                       "ompi_doublering",
                       "ompi_recursivedoubling",
                       "ompi_bruck",
                       [6] = "ompi_tree"}},
    [COLL_BCAST] = {7,
                    BY_BYTES,
                    {[1] = "flattree",
                     [3] = "ompi_pipeline",
                     "ompi_split_bintree",
                     "NTSB",
                     "binomial_tree",
                     "mvapich2_knomial_intra_node",
                     "scatter_rdb_allgather",
                     "scatter_LR_allgather"}},
    [COLL_EXSCAN] = {8, BY_NOTHING, {[2] = "rdb"}},
    [COLL_GATHER] = {9, BY_TOTAL, {[1] = "ompi_basic_linear", "ompi_binomial", "ompi_linear_sync"}},
    [COLL_REDUCE] = {11,
                     BY_BYTES,
                     {[1] = "ompi_basic_linear",
                      "ompi_chain",
                      "ompi_pipeline",
                      "ompi_binary",
                      "ompi_binomial",
                      "ompi_in_order_binary",
                      "scatter_gather"}},
    [COLL_REDUCE_SCATTER] = {12,
                             BY_TOTAL,
                             {[2] = "ompi_basic_recursivehalving", "ompi_ring", "ompi_butterfly"}},
    [COLL_SCAN] = {14, BY_NOTHING, {[2] = "rdb"}},
    [COLL_SCATTER] = {15, BY_TOTAL, {[1] = "ompi_basic_linear", "ompi_binomial", "ompi_linear_nb"}},
};

struct line {
    int algorithm; /* 0 leaves the choice to Open MPI */
    int fan_out;
    int64_t segment_bytes;
};

static bool is_tunable(enum coll_operation operation)
{
    for (int number = 1; number < MOST_ALGORITHMS; number++)
        if (counterparts[operation].algorithms[number])
            return true;
    return false;
}

/* For the fastest of the algorithms that Open MPI has. */
static struct line line_for(const struct series *series, const struct contest *contest)
{
    const struct counterpart *counterpart = &counterparts[series->operation];
    const struct entrant *best = NULL;
    struct line line = {0};
    vector_each (entrant, &contest->entrants) {
        for (int number = 1; number < MOST_ALGORITHMS; number++) {
            const char *name = counterpart->algorithms[number];
            if (name && text_equals(name, entrant->name) && entrant_beats(entrant, best)) {
                best = entrant;
                line.algorithm = number;
            }
        }
    }
    if (best) {
        const struct variant *variant = &best->algorithm->variant;
        line.fan_out = variant->shape == CHAINS ? shape_chains(series->ranks) : 0;
        line.segment_bytes =
            variant_segment_bytes(variant, series->ranks, contest->facts.figures[FIGURE_BYTES]);
    }
    return line;
}

static void write_series(FILE *stream, const struct study *study, const struct series *series)
{
    const struct counterpart *counterpart = &counterparts[series->operation];
    size_t count = counterpart->measure == BY_NOTHING ? 1 : study->sizes.count;
    fprintf(stream, "%d # from this many ranks\n%zu # sizes\n", series_first_ranks(study, series),
            count);
    for (size_t i = 0; i < count; i++) {
        size_t contest = counterpart->measure == BY_NOTHING ? study->sizes.count / 2 : i;
        struct line line = line_for(series, &series->contests[contest]);
        fprintf(stream, "%ld %d %d %ld # %s\n",
                study_first_size(study, i) * (counterpart->measure == BY_TOTAL ? series->ranks : 1),
                line.algorithm, line.fan_out, line.segment_bytes,
                line.algorithm ? counterpart->algorithms[line.algorithm] : "Open MPI's own choice");
    }
}

void write_open_mpi_rules(FILE *stream, const struct study *study)
{
    int operations = 0;
    vector_each (operation, &study->operations)
        operations += is_tunable(*operation);
    fprintf(
        stream,
        "# The fastest of Open MPI's algorithms, as smpicoll found them. Use with mpirun\n"
        "#   --mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_dynamic_rules_filename FILE\n"
        "# Open MPI follows these rules whether or not a reduction is commutative.\n"
        "# A size's line gives its first byte count, algorithm, fan-out and segment size.\n"
        "%d # operations\n",
        operations);
    vector_each (series, &study->series) {
        if (!is_tunable(series->operation))
            continue;
        if (series->venue == study->venues.items[0])
            fprintf(stream, "%d # %s\n%zu # rank counts\n", counterparts[series->operation].number,
                    operation_name(series->operation), study->venues.count);
        write_series(stream, study, series);
    }
}
