/* What the built-in selectors choose, and how rule files are read. */
#include "smpi/colls/selection.h"
#include "unit.h"

enum {
    ANY_CALL = WHOLE_COMMUNICATOR | EQUAL_HOSTS | CONSECUTIVE,
    A_SUM = ANY_CALL | PREDEFINED_OP | PREDEFINED_TYPE | COMMUTATIVE | AN_ELEMENT_EACH,
};

struct call {
    enum coll_operation operation;
    int ranks;
    int64_t bytes;
    unsigned traits;
};

static struct call_facts facts_for(struct call call)
{
    bool has_blocks = OPERATION_BIT(call.operation) & (ALLGATHERS | ALLTOALLS | GATHERS | SCATTERS);
    int64_t total = has_blocks ? call.bytes * call.ranks : call.bytes;
    return (struct call_facts){call.traits | (is_power_of_two(call.ranks) ? POWER_OF_TWO : 0),
                               {call.bytes, total, total, call.ranks, call.ranks, 1}};
}

static const char *choice_by(struct selector *selector, struct call call)
{
    struct selection selection = {0};
    struct call_facts facts = facts_for(call);
    struct choice choice = {NULL, selector ? selector : &selection.builtin[SELECTOR_MPICH4]};
    const char *name = selection_resolve(&selection, &choice, call.operation, &facts)->name;
    selection_destroy(&selection);
    return name;
}

TEST(mpich4_changes_algorithm_where_mpich_does)
{
    static const struct {
        struct call call;
        const char *algorithm;
    } cases[] = {
        {{COLL_ALLREDUCE, 2, 8, A_SUM}, "rdb"},
        {{COLL_ALLREDUCE, 2, 12, A_SUM}, "rab_rdb"},
        {{COLL_ALLREDUCE, 6, 8, A_SUM | TWO_LEVELS}, "two_level"},
        {{COLL_ALLREDUCE, 6, 4000, ANY_CALL | TWO_LEVELS}, "rdb"},
        {{COLL_BCAST, 7, 1 << 20}, "binomial_tree"},
        {{COLL_BCAST, 16, 12288}, "binomial_tree"},
        {{COLL_BCAST, 16, 12289}, "scatter_rdb_allgather"},
        {{COLL_BCAST, 12, 12289}, "scatter_LR_allgather"},
        {{COLL_ALLTOALL, 8, 256}, "bruck"},
        {{COLL_ALLTOALL, 7, 256}, "mpich4_scattered"},
        {{COLL_ALLTOALL, 12, 32769}, "ring"},
        {{COLL_ALLGATHER, 10, 8191}, "bruck"},
        {{COLL_ALLGATHER, 10, 8192}, "NTSLR"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_string_equal(choice_by(NULL, cases[i].call), cases[i].algorithm);
}

static bool read_rules(struct selector *selector, const char *text, struct diag *diag)
{
    FILE *file = file_of(text);
    bool is_valid = selector_read(selector, file, "r", diag);
    fclose(file);
    return is_valid;
}

TEST(every_selector_has_a_choice_for_every_call)
{
    for (enum builtin_selector index = 0; index < BUILTIN_SELECTORS; index++) {
        struct selector selector = {0};
        struct diag diag = {0};
        assert_true(read_rules(&selector, selector_sources[index].text, &diag));
        for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++) {
            vector_each (rule, &selector.rules[operation])
                assert_true(rule->algorithm || index != SELECTOR_MPICH4);
            for (int ranks = 1; ranks <= 4096; ranks += 1 + ranks / 2)
                for (int64_t bytes = 1; bytes < 1L << 32; bytes *= 3)
                    assert_non_null(choice_by(&selector, (struct call){operation, ranks, bytes}));
        }
        selector_destroy(&selector);
    }
}

TEST(the_first_rule_that_holds_and_can_serve_wins)
{
    struct selector selector = {0};
    struct diag diag = {0};
    assert_true(read_rules(&selector,
                           "alltoall allgather ranks=4-7: pair >=1KiB, bruck bytes=8\n"
                           "alltoall !power_of_two: basic_linear total>1MiB,\n"
                           "    ring_one_barrier ranks>100\n",
                           &diag));
    assert_string_equal(choice_by(&selector, (struct call){COLL_ALLGATHER, 4, 1024}), "pair");
    assert_string_equal(choice_by(&selector, (struct call){COLL_ALLTOALL, 7, 8}), "bruck");
    assert_string_equal(choice_by(&selector, (struct call){COLL_ALLTOALL, 6, 200000}),
                        "basic_linear");
    assert_string_equal(choice_by(&selector, (struct call){COLL_ALLTOALL, 101, 8}),
                        "ring_one_barrier");
    /* mpich4's choice */
    assert_string_equal(choice_by(&selector, (struct call){COLL_ALLTOALL, 4, 1023}),
                        "mpich4_scattered");
    selector_destroy(&selector);
}

TEST(a_bad_rule_is_told_with_its_line)
{
    static const char *const cases[][2] = {
        {"\nalreduce: rdb", "r:2: error: \"alreduce\" is not an operation"},
        {"bcast binomial_tree", "r:1: error: \"binomial_tree\" is not an operation or a condition"},
        {"bcast: NTSL NTSB", "a comma comes before another algorithm"},
        {"bcast: NTSL <8QB", "\"8QB\" is not a whole number or a size"},
        {"bcast ranks=9-2: NTSL", "the range 9-2 is empty"},
        {"bcast: NTSL within=NTSB", "only two_level takes"},
        {"bcast:", "expected an algorithm at the end of the line"},
        {"format 2", "reads rule files of format 1"},
        {"# nothing", "holds no rule"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct selector selector = {0};
        struct diag diag = {0};
        assert_false(read_rules(&selector, cases[i][0], &diag));
        assert_contains(diag.text, cases[i][1]);
        diag_clear(&diag);
        selector_destroy(&selector);
    }
}

TEST_GROUP("selectors", CASE(mpich4_changes_algorithm_where_mpich_does),
           CASE(every_selector_has_a_choice_for_every_call),
           CASE(the_first_rule_that_holds_and_can_serve_wins),
           CASE(a_bad_rule_is_told_with_its_line))
