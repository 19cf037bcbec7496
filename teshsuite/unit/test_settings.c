#include "base/command_line.h"
#include "base/units.h"
#include "unit.h"

TEST(units_have_their_usual_values)
{
    static const struct {
        const char *text;
        enum unit_kind kind;
        double value;
    } cases[] = {
        {"50us", UNITS_TIME, 50e-6},
        {"2m", UNITS_TIME, 120},
        {"1.5e-3", UNITS_TIME, 1.5e-3},
        {" 3 ns ", UNITS_TIME, 3e-9},
        {"10Gbps", UNITS_BANDWIDTH, 1.25e9},
        {"1KiBps", UNITS_BANDWIDTH, 1024},
        {"100Gbit/s", UNITS_BANDWIDTH, 12.5e9},
        {"64KiB", UNITS_SIZE, 65536},
        {"3 GFLOPS", UNITS_SPEED, 3e9},
        {"2 GByte/s", UNITS_BANDWIDTH, 2e9},
        {"1.5 usec", UNITS_TIME, 1.5e-6},
        {"2Ef", UNITS_SPEED, 2e18},
        {"3gigaflops", UNITS_SPEED, 3e9},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        double value = 0;
        assert_true(units_parse(cases[i].text, cases[i].kind, &value));
        assert_close(value, cases[i].value);
    }
    static const char *const bad[] = {"10Gb",    "GBps", "",       "-1GBps",
                                      "1,5GBps", "nan",  "infBps", "1gbps"};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_false(units_parse(bad[i], UNITS_BANDWIDTH, &(double){0}));
}

TEST(a_size_equal_to_a_threshold_takes_the_row_beneath)
{
    struct size_table table = {0};
    assert_true(size_table_parse_factors(&table, "100:3;0:2"));
    assert_close(size_table_at(&table, 0, 1), 1);
    assert_close(size_table_at(&table, 100, 1), 2);
    assert_close(size_table_at(&table, 101, 1), 3);
    assert_true(size_table_parse_costs(&table, "0:1e-5:1e-9"));
    assert_close(size_table_at(&table, 1024, 0), 11.024e-6);
    assert_true(size_table_parse_costs(&table, "0:0:0:0:0"));
    assert_int_equal(table.rows.count, 0);
    assert_false(size_table_parse_factors(&table, "0:0"));
    assert_false(size_table_parse_costs(&table, "0:1:2:3"));
    size_table_clear(&table);
}

struct parsed {
    bool is_valid;
    struct launch launch;
    struct diag diag;
    text_list words;
};

/* Words are separated by bars. */
static struct parsed parse(const char *line)
{
    struct parsed parsed = {.words = text_split(line, "|")};
    parsed.is_valid =
        launch_parse(&parsed.launch, parsed.words.items, parsed.words.count, &parsed.diag);
    return parsed;
}

static void release(struct parsed *parsed)
{
    launch_destroy(&parsed->launch);
    diag_clear(&parsed->diag);
    text_list_free(&parsed->words);
}

TEST(the_user_beats_the_model_and_the_preset_in_any_order)
{
    struct parsed parsed = parse("--cfg=smpi/lat-factor:2,smpi/test:1|-defaults|simgrid|app|"
                                 "--cfg=network/model:LV08 smpi/test:3ms");
    const struct config *config = &parsed.launch.config;
    assert_true(parsed.is_valid);
    assert_close(size_table_at(&config->latency_factor, 10, 0), 2);
    assert_close(size_table_at(&config->bandwidth_factor, 10, 0), 0.97);
    assert_close(config->test_cost, 3e-3);
    assert_close(config->iprobe_cost, 1e-4);
    assert_close(config->host_speed, 20000);
    release(&parsed);
}

TEST(small_messages_follow_a_lowered_detached_threshold)
{
    struct parsed parsed = parse("-defaults|maquette|--cfg=smpi/send-is-detached-thresh:100|app");
    assert_true(parsed.is_valid);
    assert_close(parsed.launch.config.eager_below, 100);
    release(&parsed);
}

TEST(only_settings_are_taken_from_after_the_program)
{
    struct parsed parsed = parse("-n|3|app|--help|-np|5|--cfg=smpi/init:1|two words|--|--cfg=x:y");
    static const char *const expected[] = {"app",       "--help", "-np",      "5",
                                           "two words", "--",     "--cfg=x:y"};
    assert_true(parsed.is_valid);
    assert_int_equal(parsed.launch.config.ranks, 3);
    assert_close(parsed.launch.config.init_cost, 1);
    assert_int_equal(parsed.launch.program.count, LENGTH(expected));
    for (size_t i = 0; i < LENGTH(expected); i++)
        assert_string_equal(parsed.launch.program.items[i], expected[i]);
    release(&parsed);
}

TEST(nothing_is_ignored_in_silence)
{
    static const struct {
        const char *line, *message;
        bool is_valid;
    } cases[] = {
        {"-platfrom|p.xml|app", "the nearest is -platform", false},
        {"--cfg=smpi/host-sped:1|app", "the nearest is smpi/host-speed", false},
        {"--cfg=stack-size:64|app", "the nearest is contexts/stack-size", false},
        {"--cfg=smpi/test=1|app", "has no colon", false},
        {"--cfg=smpi/simulate-computation:maybe|app", "give yes or no", false},
        {"--cfg=smpi/cpu-threshold:-1|app", "not a valid value", false},
        {"--cfg=network/model:ns-3|app", "\"ns-3\" is not available", false},
        {"--cfg=network/model:fast|app", "choose among plain, SMPI, LV08, CM02", false},
        {"--cfg=network/solver:bmf|app", "network/solver:bmf is not available", false},
        {"--cfg=tracing/vm:yes|app", "tracing/vm is not available", false},
        {"--cfg=smpi/async-small-thresh:70000|app", "is above smpi/send-is-detached-thresh", false},
        {"-trace-resource|app", "-trace-resource is not available", false},
        {"-np|four|app", "\"four\" is not a valid value for -np", false},
        {"-np|0|app", "from 1 to 16777216", false},
        {"-np", "-np needs an argument", false},
        {"-defaults|mine|app", "choose among maquette, simgrid", false},
        {"-bandwidth|1GBps|-platform|p.xml|app", "is for the built-in platform", false},
        {"-foreground|app", "notice: -foreground has no effect", true},
        {"app|--log=root.thres:error", "notice: --log=root.thres:error has no effect", true},
        {"--cfg=smpi/privatization:mmap|app", "notice: smpi/privatization has no effect", true},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct parsed parsed = parse(cases[i].line);
        assert_contains(parsed.diag.text, cases[i].message);
        assert_int_equal(parsed.is_valid, cases[i].is_valid);
        release(&parsed);
    }
}

TEST(every_default_passes_its_own_parser)
{
    struct config defaults = {0};
    assert_true(config_complete(&defaults, NULL, &(struct diag){0}));
    for (enum option_index index = 0; index < OPTION_COUNT; index++) {
        text_list keys = text_split(config_help(index).keys, " ");
        struct config config = {0};
        vector_each (key, &keys)
            assert_true(config_set(&config, *key, defaults.texts[index], &(struct diag){0}));
        assert_non_null(config.texts[index]);
        config_destroy(&config);
        text_list_free(&keys);
    }
    config_destroy(&defaults);
}

TEST_GROUP("settings", CASE(units_have_their_usual_values),
           CASE(a_size_equal_to_a_threshold_takes_the_row_beneath),
           CASE(the_user_beats_the_model_and_the_preset_in_any_order),
           CASE(small_messages_follow_a_lowered_detached_threshold),
           CASE(only_settings_are_taken_from_after_the_program),
           CASE(nothing_is_ignored_in_silence), CASE(every_default_passes_its_own_parser))
