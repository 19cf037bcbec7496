#include "targets.h"

#include "base/units.h"
#include "platform/builtin.h"
#include "platform/machine.h"
#include "platform/profile.h"
#include "platform/radical.h"
#include "platform/routing.h"
#include "platform/xml.h"
#include "report/trace/recording.h"
#include "smpi/colls/rules.h"

#include <math.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : panic("line %d: %s", __LINE__, #condition))

enum { MOST_RANKS = 1 << 12, SAMPLES = 5 };

static FILE *file_of(struct fuzz_input input)
{
    return input.bytes ? fmemopen((void *)input.text, input.bytes, "r") : fopen("/dev/null", "r");
}

static bool conclude(bool is_valid, struct diag *diag)
{
    REQUIRE(is_valid || (diag->text && strstr(diag->text, "error: ")));
    diag_clear(diag);
    return is_valid;
}

/* The first, the last, and some in between. */
static int sample_of(int count, int sample)
{
    return (int)((int64_t)(count - 1) * sample / (SAMPLES - 1));
}

static bool is_amount(double value)
{
    return isfinite(value) && value >= 0;
}

static bool accepts_units(struct fuzz_input input)
{
    bool is_valid = false;
    for (enum unit_kind kind = UNITS_TIME; kind <= UNITS_SPEED; kind++) {
        double value = 0;
        bool is_of_kind = units_parse(input.text, kind, &value);
        REQUIRE(!is_of_kind || is_amount(value));
        is_valid |= is_of_kind;
    }
    return is_valid;
}

static bool accepts_radical(struct fuzz_input input)
{
    struct radical radical = {0};
    bool is_valid = !radical_parse(&radical, input.text, MAX_HOSTS);
    REQUIRE(!is_valid || (radical.count > 0 && radical.count <= MAX_HOSTS));
    for (int i = 0; is_valid && i < SAMPLES; i++) {
        int index = sample_of(radical.count, i);
        REQUIRE(radical_index(&radical, radical_number(&radical, index)) == index);
    }
    radical_free(&radical);
    return is_valid;
}

static void use_route(const struct platform *platform, const struct route *route)
{
    vector_each (hop, &route->hops) {
        REQUIRE(hop->link < platform->links);
        REQUIRE(is_amount(hop->kind->bandwidth) && is_amount(hop->kind->latency));
        if (hop->link != LOOPBACK_LINK)
            REQUIRE(*platform_link_name(platform, hop->link).text);
    }
}

static void use_platform(const struct platform *platform, bool is_connected)
{
    struct route route = {0};
    struct routing routing = {platform};
    for (int i = 0; i < SAMPLES && platform->hosts > 0; i++) {
        int source = sample_of(platform->hosts, i);
        REQUIRE(platform_find_host(platform, platform_host_name(platform, source).text) == source);
        for (int j = 0; j < SAMPLES; j++) {
            bool is_joined =
                routing_between_hosts(&routing, source, sample_of(platform->hosts, j), &route);
            REQUIRE(is_joined || !is_connected);
            if (is_joined)
                use_route(platform, &route);
        }
    }
    vector_free(&route.hops);
    routing_destroy(&routing);
}

/* An input must not make us read the files of the machine that it runs on. */
static bool names_a_file(struct fuzz_input input)
{
    return memmem(input.text, input.bytes, "file", strlen("file")) != NULL;
}

static bool accepts_xml(struct fuzz_input input, const text_list *set, bool is_connected)
{
    static struct config config;
    struct diag diag = {0};
    if (!config.texts[0])
        config_complete(&config, NULL, &diag);
    if (names_a_file(input))
        return false;
    struct platform platform;
    struct changes changes = {0};
    platform_init(&platform, &config);
    FILE *file = file_of(input);
    bool is_valid =
        changes_parse(&changes, set, &diag) &&
        platform_read_xml(&platform, file, (struct source){"p.xml", NULL, &changes}, &diag);
    fclose(file);
    if (is_valid)
        use_platform(&platform, is_connected);
    platform_destroy(&platform);
    changes_destroy(&changes);
    return conclude(is_valid, &diag);
}

static bool accepts_platform(struct fuzz_input input)
{
    return accepts_xml(input, &(text_list){0}, false);
}

/* The topology, a blank, and its parameters. */
static bool accepts_topology(struct fuzz_input input)
{
    int length = (int)strcspn(input.text, " ");
    char *text =
        text_format("<platform version='4.1'><cluster id='c' prefix='n' suffix='' "
                    "radical='0-16777215' speed='1Gf' bw='1GBps' lat='1us' "
                    "limiter_link='1GBps' topology='%.*s' topo_parameters='%s'/></platform>",
                    length, input.text, input.text + length + !!input.text[length]);
    bool is_valid = !strchr(input.text, '\'') &&
                    accepts_xml((struct fuzz_input){text, strlen(text)}, &(text_list){0}, true);
    memory_free(text);
    return is_valid;
}

#define CLUSTER                                                                                    \
    "<cluster id='c' prefix='n' suffix='.a' radical='0-7' speed='1Gf' core='2' bw='1GBps' "        \
    "lat='1us' bb_bw='8GBps' bb_lat='0' router_id='r'/>"
#define HOSTS                                                                                      \
    "<host id='a' speed='1Gf,2Gf' pstate='1' core='4'><prop id='smpi/os' value='0:1e-6:0'/>"       \
    "</host><host id='b' speed='1f'/>"
#define LINK "<link id='l' bandwidth='1GBps' latency='1us' sharing_policy='SPLITDUPLEX'/>"
#define OVER_LINK "<link_ctn id='l' direction='UP'/>"
#define PLATFORM(routing, contents)                                                                \
    "<platform version='4.1'><zone id='z' routing='" routing "'>" contents "</zone></platform>"
#define TWO_ZONES                                                                                  \
    PLATFORM("Full",                                                                               \
             CLUSTER "<zone id='y' routing='Floyd'>" HOSTS "</zone>" LINK                          \
                     "<zoneRoute src='c' dst='y' gw_src='r' gw_dst='a'>" OVER_LINK "</zoneRoute>")

/* One argument of -set on each line. */
static bool accepts_changes(struct fuzz_input input)
{
    text_list words = text_split(input.text, "\n");
    bool is_valid = !names_a_file(input) &&
                    accepts_xml((struct fuzz_input){TWO_ZONES, strlen(TWO_ZONES)}, &words, false);
    text_list_free(&words);
    return is_valid;
}

static void use_profile(const struct time_profile *profile)
{
    struct profile_cursor cursor = {profile};
    double date = 0;
    for (int step = 0; step < 64 && time_profile_advance(&cursor); step++) {
        REQUIRE(cursor.date >= date && is_amount(cursor.date) && is_amount(cursor.value));
        date = cursor.date;
    }
}

static bool accepts_profile(struct fuzz_input input)
{
    bool is_valid = false;
    for (enum profile_kind kind = 0; kind < PROFILE_KINDS; kind++) {
        struct time_profile profile = {0};
        struct diag diag = {0};
        FILE *file = file_of(input);
        if (conclude(time_profile_read(&profile, kind, 0, file, (struct place){"p"}, &diag),
                     &diag)) {
            use_profile(&profile);
            is_valid = true;
        }
        fclose(file);
        time_profile_destroy(&profile);
    }
    return is_valid;
}

static bool accepts_hostfile(struct fuzz_input input)
{
    struct hostfile hostfile = {"hosts"};
    struct diag diag = {0};
    struct platform platform;
    placement hosts = {0};
    struct changes changes = {0};
    platform_init(&platform, &(struct config){.loopback_bandwidth = 1});
    FILE *file = file_of(input);
    struct builtin_platform wanted = {NULL, NULL, 1, 64, &hostfile, &changes};
    bool is_valid = hostfile_read(&hostfile, file, &diag) &&
                    platform_make_builtin(&platform, &hosts, &wanted, &diag);
    fclose(file);
    if (is_valid)
        use_platform(&platform, true);
    vector_each (host, &hosts)
        REQUIRE(!is_valid || (*host >= 0 && *host < platform.hosts));
    vector_free(&hosts);
    platform_destroy(&platform);
    changes_destroy(&changes);
    hostfile_destroy(&hostfile);
    return conclude(is_valid, &diag);
}

/* One word of smpirun's command line on each line. */
static bool accepts_options(struct fuzz_input input)
{
    text_list words = text_split(input.text, "\n");
    struct launch launch = {0};
    struct diag diag = {0};
    bool is_valid = launch_parse(&launch, words.items, words.count, &diag);
    if (is_valid && !launch.platform && !names_a_file(input) && launch.config.ranks <= MOST_RANKS &&
        launch.config.universe_size <= MOST_RANKS) {
        struct machine machine = {0};
        is_valid = machine_load(&machine, &launch, NULL, 1, &diag);
        if (is_valid)
            use_platform(&machine.platform, true);
        machine_destroy(&machine);
    }
    launch_destroy(&launch);
    text_list_free(&words);
    return conclude(is_valid, &diag);
}

static bool accepts_rules(struct fuzz_input input)
{
    struct selector selector = {0};
    struct diag diag = {0};
    FILE *file = file_of(input);
    bool is_valid = selector_read(&selector, file, "rules", &diag);
    fclose(file);
    for (int operation = 0; is_valid && operation < COLL_OPERATIONS; operation++) {
        vector_each (rule, &selector.rules[operation]) {
            REQUIRE(rule->algorithm ? *rule->algorithm->name : rule->delegate < BUILTIN_SELECTORS);
            criteria_hold(&rule->conditions, &(struct call_facts){0});
        }
    }
    selector_destroy(&selector);
    return conclude(is_valid, &diag);
}

enum { TRACE_RANKS = 3 };

static bool is_peer(int peer)
{
    return (peer >= 0 && peer < TRACE_RANKS) || peer == ACTION_NOBODY;
}

/* What we write of an action must read back as an action of its kind. */
static void use_action(void *subject, int rank, const struct action *action)
{
    REQUIRE(rank >= 0 && rank < TRACE_RANKS && is_amount(action->amount));
    REQUIRE(is_peer(action->target) &&
            (is_peer(action->source) || action->source == ACTION_ANY_SOURCE));
    REQUIRE(action->counts[SENT] >= 0 &&
            action_type_size(action->types[SENT]) <= ACTION_LARGEST_TYPE);
    char line[512] = "";
    FILE *file = fmemopen(line, sizeof line, "w");
    action_print(file, rank, TRACE_RANKS, action);
    fclose(file);
    struct action again;
    REQUIRE(action_parse(subject, line, &rank, &again, COMMAND_LINE, &(struct diag){0}));
    REQUIRE(again.kind == action->kind && again.tag == action->tag);
}

static bool accepts_trace(struct fuzz_input input)
{
    struct diag diag = {0};
    struct action_parser first;
    struct action_parser second;
    action_parser_init(&first, TRACE_RANKS);
    action_parser_init(&second, TRACE_RANKS);
    FILE *file = file_of(input);
    bool is_valid = recording_read(file, "t", &first, ANY_RANK, use_action, &second, &diag);
    fclose(file);
    action_parser_destroy(&first);
    action_parser_destroy(&second);
    return conclude(is_valid, &diag);
}

const struct fuzz_target fuzz_targets[] = {
    {"traces",
     accepts_trace,
     {"0 init 1\n0 compute 1e+06\n0 isend 1 7 300 0\n0 wait 0 1 7\n0 sleep 0.5\n0 finalize\n",
      "# r\r\n1 irecv -333 -444 -1\r\n1 test -333 1 -444\r\n1 waitall 2\r\n2 sendRecv 3 0 3 1 5 5",
      "2 bcast 8 1 0\n2 reduce 8 1e3 1 0\n2 gatherv 1 1 2 3 0 1 1\n2 scatter 4 4 2\n2 barrier",
      "0 alltoallv 6 1 2 3 3 1 1 1 1 1\n0 reducescatter 1 2 3 0 0\n0 allgatherv 1 1 2 3\n0 "
      "comm_dup"}},
    {"units", accepts_units, {"1.25GBps", "10 Gbit/s", "5e-1us", "3gigaflops", "64KiB", "2w"}},
    {"radicals", accepts_radical, {"0-3,8,10-11", "7", " 100-199 , 0-9", "2147483646-2147483647"}},
    {"topologies",
     accepts_topology,
     {"TORUS 3,2,2", "FAT_TREE 2;4,4;1,2;1,2", "FAT_TREE 3;2,2,2;1,2,2;1,1,3",
      "DRAGONFLY 3,4;4,3;5,1;2"}},
    {"profiles",
     accepts_profile,
     {"# load\n0 1\n2.5 0.5\nLOOPAFTER 1\n", "PERIODICITY 10s\r\n1ms 1GBps\r\n3 2MBps\r\n",
      "STOCHASTIC LOOP\nDET 1 UNIF 0.5 1\nEXP 2 NORM 1 0.1\n"}},
    {"hostfiles",
     accepts_hostfile,
     {"n0\nn1:4\n", "# all\r\na.b slots=2\r\nc\r\na.b:1 # again", "builtin"}},
    {"options",
     accepts_options,
     {"-np\n4\n-bandwidth\n1GBps\n-latency\n1us\n./app\n--cfg=smpi/test:1e-6\n--\n-x",
      "-defaults\nsimgrid\n--cfg=smpi/os:0:1e-6:0;1024:2e-6:1e-9,network/model:LV08\n-map\napp",
      "--cfg=smpi/bw-factor:65472:0.9;0:0.8 smpi/polling:sleeping smpi/host-speed:2Gf\n-quiet",
      "--cfg=smpi/universe-size:9,contexts/stack-size:64,network/weight-S:none\n-route\na\nb"}},
    {"rules",
     accepts_rules,
     {"format 1\nallreduce: rdb <=8, rab_rdb predefined_op element_each, ompi # the rest\n",
      "format 1\r\nbcast ranks>=8 per_host=2: binomial_tree <12KiB,\r\n  scatter_LR_allgather\r\n",
      "format 1\nallreduce barrier two_levels: two_level\nallgather: bruck total<80KiB, ring\n"}},
    {"changes",
     accepts_changes,
     {"c.bw=25GBps\nc.lat=2x", "n[0-3].a.speed=0.5x", "l.latency=1ms\n?.core=2", "*.bandwidth=3x"}},
    {"platforms",
     accepts_platform,
     {TWO_ZONES,
      PLATFORM("Dijkstra",
               HOSTS "<router id='r'/>" LINK "<route src='a' dst='r'>" OVER_LINK
                     "</route><route src='r' dst='b' symmetrical='NO'>" OVER_LINK "</route>"),
      PLATFORM("Full", HOSTS LINK "<bypassRoute src='a' dst='b'>" OVER_LINK "</bypassRoute>"
                                  "<trace id='t' periodicity='2'>0 1\n1 0.5</trace>"
                                  "<trace_connect kind='SPEED' trace='t' element='a'/>"),
      PLATFORM("Vivaldi",
               "<peer id='p' coordinates='1 2 3' speed='1f' bw_in='1Bps' bw_out='1Bps'/>"
               "<peer id='q' coordinates='0 0 0' speed='1f' bw_in='1Bps' bw_out='1Bps'/>"),
      PLATFORM("Cluster", "<cabinet id='k' prefix='k' suffix='' radical='1-3' speed='1f' bw='1Bps' "
                          "lat='0'/><backbone id='bb' bandwidth='1Bps' latency='0'/>"),
      "<platform version='4.1'><config><prop id='smpi/test' value='1'/></config>" CLUSTER
      "</platform>"}},
    {0},
};
