/* Choices and times of the algorithms, in worlds without a program. The test "collectives" checks
 * the data of each. */
#include "platform/builtin.h"
#include "smpi/colls/collective.h"
#include "smpi/colls/selection.h"
#include "unit.h"

struct trial {
    struct world world;
    enum coll_operation operation;
    int64_t bytes;
};

static void take_part(struct actor *actor)
{
    struct rank *rank = CONTAINER_OF(actor, struct rank, actor);
    struct trial *trial = CONTAINER_OF(rank->world, struct trial, world);
    struct span block = span_phantom(trial->bytes);
    struct coll_args args = vector_args(block, block, op_predefined(MPI_SUM), 0);
    if (trial->operation == COLL_ALLTOALL)
        args.send = args.receive = row_of(block, trial->world.size);
    collective_call(&(struct collective){comm_world(rank), trial->operation, args});
}

/* On a switch where a lone message takes 1 us, plus 1 ns for each byte. */
static double time_of(enum coll_operation operation, const char *algorithm, int ranks,
                      int64_t bytes)
{
    struct config config = {0};
    struct diag diag = {0};
    struct platform platform;
    placement hosts = {0};
    struct selection selection = {0};
    struct trial trial = {.operation = operation, .bytes = bytes};
    char key[64];
    snprintf(key, sizeof key, "smpi/%s", operation_name(operation));
    assert_true(config_set(&config, key, algorithm, &diag) &&
                config_complete(&config, NULL, &diag));
    platform_init(&platform, &config);
    assert_true(platform_make_builtin(
        &platform, &hosts, &(struct builtin_platform){"1GBps", "0.5us", 1e9, ranks}, &diag));
    assert_true(selection_init(&selection, &config, &diag));

    world_init(&trial.world, &config, &platform, &hosts);
    trial.world.collectives = &selection;
    for (int i = 0; i < ranks; i++)
        actor_start(&trial.world.ranks[i].actor, &trial.world.sim, take_part);
    sim_run(&trial.world.sim);
    assert_int_equal(trial.world.sim.live_actors, 0);
    double seconds = trial.world.sim.now;

    world_destroy(&trial.world);
    selection_destroy(&selection);
    vector_free(&hosts);
    platform_destroy(&platform);
    config_destroy(&config);
    return seconds;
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
    assert_close(time_of(COLL_BARRIER, "ompi_bruck", 9, 0), 4 * message_time(0));
    assert_close(time_of(COLL_BCAST, "binomial_tree", 16, 100000), 4 * message_time(100000));
    assert_close(time_of(COLL_ALLREDUCE, "rdb", 16, 100000), 4 * message_time(100000));
    assert_close(time_of(COLL_ALLREDUCE, "rdb", 5, 100000),
                 4 * message_time(100000)); /* fold, 2, unfold */
    assert_close(time_of(COLL_ALLREDUCE, "lr", 5, 100000), 8 * message_time(20000));
    assert_close(time_of(COLL_ALLREDUCE, "rab_rdb", 4, 100000),
                 2 * (message_time(50000) + message_time(25000)));
}

static const char *choice_of(const char *selector, enum coll_operation operation,
                             struct call_facts facts)
{
    struct config config = {0};
    struct selection selection = {0};
    assert_true(config_set(&config, "smpi/coll-selector", selector, NULL) &&
                config_complete(&config, NULL, NULL));
    assert_true(selection_init(&selection, &config, NULL));
    const char *name = selection_choose(&selection, operation, &facts)->name;
    selection_destroy(&selection);
    config_destroy(&config);
    return name;
}

TEST(mpich4_changes_algorithm_where_mpich_does)
{
    const unsigned sum = PREDEFINED_OP | COMMUTATIVE | AN_ELEMENT_EACH | WHOLE_COMMUNICATOR;
    static const struct {
        enum coll_operation operation;
        struct call_facts facts;
        const char *algorithm;
    } cases[] = {
        {COLL_ALLREDUCE, {2, sum, 8}, "rdb"},
        {COLL_ALLREDUCE, {2, sum, 12}, "rab_rdb"},
        {COLL_ALLREDUCE, {6, sum | TWO_LEVELS, 8}, "two_level"},
        {COLL_ALLREDUCE, {6, TWO_LEVELS | WHOLE_COMMUNICATOR, 4000}, "rdb"},
        {COLL_BCAST, {7, 0, 1 << 20}, "binomial_tree"},
        {COLL_BCAST, {16, POWER_OF_TWO, 12288}, "binomial_tree"},
        {COLL_BCAST, {16, POWER_OF_TWO, 12289}, "scatter_rdb_allgather"},
        {COLL_BCAST, {12, 0, 12289}, "scatter_LR_allgather"},
        {COLL_ALLTOALL, {8, POWER_OF_TWO, 256}, "bruck"},
        {COLL_ALLTOALL, {7, 0, 256}, "mpich4_scattered"},
        {COLL_ALLTOALL, {12, 0, 32769}, "ring"},
        {COLL_ALLGATHER, {12, 0, 81919}, "bruck"},
        {COLL_ALLGATHER, {12, 0, 81920}, "NTSLR"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_string_equal(choice_of("mpich4", cases[i].operation, cases[i].facts),
                            cases[i].algorithm);
}

TEST(every_selector_ends_each_operation_with_a_rule_that_always_holds)
{
    for (const struct selector *selector = selectors; selector->name; selector++) {
        bool is_covered[COLL_OPERATIONS] = {0};
        for (const struct rule *rule = selector->rules; rule->algorithm; rule++) {
            const struct algorithm *algorithm = algorithm_find(rule->operation, rule->algorithm);
            assert_non_null(algorithm);
            is_covered[rule->operation] = !(algorithm->needs | rule->when) && !rule->ranks_from &&
                                          !rule->ranks_below && !rule->bytes_below &&
                                          !rule->count_below;
        }
        for (int operation = 0; operation < COLL_OPERATIONS; operation++)
            assert_true(is_covered[operation]);
    }
}

TEST_GROUP("collectives", CASE(algorithms_cost_what_their_formulas_say),
           CASE(mpich4_changes_algorithm_where_mpich_does),
           CASE(every_selector_ends_each_operation_with_a_rule_that_always_holds))
