/* Times of the algorithms, in trials. The test "runs/collectives" checks the data of each. */
#include "platform/machine.h"
#include "smpi/colls/contest.h"
#include "unit.h"

/* A switch where a lone message takes 1 us, plus 1 ns for each byte. */
struct stage {
    struct launch launch;
    struct machine machine;
    struct selection selection;
    struct bench bench;
    char ranks[16];
};

static void stage_init(struct stage *stage, int ranks)
{
    struct diag diag = {0};
    *stage = (struct stage){0};
    snprintf(stage->ranks, sizeof stage->ranks, "%d", ranks);
    char *words[] = {"-np", stage->ranks, "-bandwidth", "1GBps", "-latency", "0.5us", "program"};
    assert_true(launch_parse(&stage->launch, words, LENGTH(words), &diag) &&
                machine_load(&stage->machine, &stage->launch, NULL, 1e9, &diag) &&
                selection_init(&stage->selection, &stage->launch, NULL, &diag));
    stage->bench = (struct bench){&stage->launch.config, &stage->machine.platform,
                                  &stage->machine.hosts, &stage->selection};
}

static void stage_destroy(struct stage *stage)
{
    bench_destroy(&stage->bench);
    selection_destroy(&stage->selection);
    machine_destroy(&stage->machine);
    launch_destroy(&stage->launch);
}

static struct trial_call call_of(enum coll_operation operation, int64_t bytes)
{
    return (struct trial_call){operation, 0, op_predefined(MPI_BOR), datatype_byte, bytes};
}

static struct trial_result try_until(double deadline, enum coll_operation operation,
                                     const char *name, int ranks, int64_t bytes)
{
    struct stage stage;
    stage_init(&stage, ranks);
    struct trial_call call = call_of(operation, bytes);
    const struct choice *choice = selection_named(&stage.selection, operation, name);
    struct trial_result result =
        trial_run(&stage.bench, &call, choice, choice->algorithm, deadline);
    stage_destroy(&stage);
    return result;
}

static double time_of(enum coll_operation operation, const char *name, int ranks, int64_t bytes)
{
    struct trial_result result = try_until(INFINITY, operation, name, ranks, bytes);
    assert_int_equal(result.outcome, TRIAL_TIMED);
    return result.seconds;
}

static double message_time(double bytes)
{
    return 1e-6 + (bytes + 16) * 1e-9;
}

TEST(algorithms_cost_what_their_formulas_say)
{
    assert_close(time_of(COLL_ALLTOALL, "pair", 8, 4000), 7 * message_time(4000));
    assert_close(time_of(COLL_ALLTOALL, "basic_linear", 8, 4000), 1e-6 + 7 * 4016e-9);
    assert_close(time_of(COLL_ALLTOALL, "bruck", 8, 100), 3 * message_time(400));
    assert_close(time_of(COLL_ALLGATHER, "NTSLR", 6, 100000), 5 * message_time(100000));
    assert_close(time_of(COLL_ALLGATHER, "rdb", 4, 100000),
                 message_time(100000) + message_time(200000));
    assert_close(time_of(COLL_BARRIER, "ompi_bruck", 9, 0), 4 * message_time(0));
    assert_close(time_of(COLL_BARRIER, "ompi_two_procs", 2, 0), message_time(0));
    assert_close(time_of(COLL_BCAST, "binomial_tree", 16, 100000), 4 * message_time(100000));
    assert_close(time_of(COLL_SCATTER, "ompi_basic_linear", 5, 100000), 4 * message_time(100000));
    assert_close(time_of(COLL_ALLREDUCE, "rdb", 16, 100000), 4 * message_time(100000));
    assert_close(time_of(COLL_ALLREDUCE, "rdb", 5, 100000),
                 4 * message_time(100000)); /* fold, 2, unfold */
    assert_close(time_of(COLL_ALLREDUCE, "lr", 5, 100000), 8 * message_time(20000));
    assert_close(time_of(COLL_ALLREDUCE, "rab_rdb", 4, 100000),
                 2 * (message_time(50000) + message_time(25000)));
}

TEST(a_trial_stops_at_its_deadline)
{
    double seconds = 8 * message_time(20000);
    struct trial_result cut = try_until(seconds / 2, COLL_ALLREDUCE, "lr", 5, 100000);
    assert_int_equal(cut.outcome, TRIAL_SLOWER);
    assert_true(cut.seconds <= seconds / 2);
    assert_int_equal(try_until(seconds * 1.001, COLL_ALLREDUCE, "lr", 5, 100000).outcome,
                     TRIAL_TIMED);
}

static const struct entrant *entrant_named(const struct contest *contest, const char *name)
{
    vector_each (entrant, &contest->entrants)
        if (text_equals(entrant->name, name))
            return entrant;
    fail_msg("there is no entrant %s", name);
    return NULL;
}

TEST(a_contest_excuses_those_that_refuse_and_pairs_those_that_are_alike)
{
    struct stage stage;
    stage_init(&stage, 6);
    struct trial_call call = call_of(COLL_BARRIER, 0);
    struct contest contest;
    contest_open(&contest, &stage.bench, &call);
    char *excuse = entrant_excuse(entrant_named(&contest, "ompi_two_procs"));
    assert_string_equal(excuse, "it needs exactly two ranks");
    assert_string_equal(contest.entrants.items[entrant_named(&contest, "mvapich2_pair")->twin].name,
                        "ompi_recursivedoubling");
    assert_string_equal(contest.entrants.items[entrant_named(&contest, "mpich4")->twin].name,
                        "ompi_bruck");
    memory_free(excuse);
    contest_destroy(&contest);
    stage_destroy(&stage);
}

TEST_GROUP("collectives", CASE(algorithms_cost_what_their_formulas_say),
           CASE(a_trial_stops_at_its_deadline),
           CASE(a_contest_excuses_those_that_refuse_and_pairs_those_that_are_alike))
