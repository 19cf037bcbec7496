/* The incremental solver against the plain one, through the dates at which flows end. */
#include "base/memory.h"
#include "kernel/network.h"
#include "plain_solver.h"
#include "unit.h"

#include <stdlib.h>

enum { MAX_FLOWS = 4000, MAX_ROUTE = MAX_PLAIN_HOPS / 2 };

struct transfer {
    struct event start;
    struct scenario *scenario;
    int links[2][MAX_ROUTE], lengths[2]; /* there, and back */
    double bytes, end;
    struct transfer *twin; /* an earlier one with the same routes, whose path it shares */
    struct path *path;
};

struct scenario {
    struct link_kind kinds[MAX_PLAIN_LINKS];
    struct transfer transfers[MAX_FLOWS];
    size_t count, unfinished;
    struct config config;
    struct sim sim;
    struct network network;
    struct actor keeper; /* a simulation stops with its last actor */
    uint64_t flow_visits;
    bool had_convoy;
};

static void end_transfer(void *subject)
{
    struct transfer *transfer = subject;
    transfer->end = transfer->scenario->sim.now;
    if (--transfer->scenario->unfinished == 0)
        actor_wake(&transfer->scenario->keeper);
}

static void start_transfer(struct event *event)
{
    struct transfer *transfer = CONTAINER_OF(event, struct transfer, start);
    struct route routes[2] = {0};
    for (int way = 0; way < 2; way++)
        for (int i = 0; i < transfer->lengths[way]; i++)
            route_add(&routes[way], (uint32_t)transfer->links[way][i],
                      &transfer->scenario->kinds[transfer->links[way][i]]);
    struct network *network = &transfer->scenario->network;
    struct path **path = transfer->twin ? &transfer->twin->path : &transfer->path;
    if (!*path)
        *path = network_path(network, &routes[0], &routes[1]);
    network_transfer(network, *path, transfer->bytes, 0, end_transfer, transfer);
    vector_free(&routes[0].hops);
    vector_free(&routes[1].hops);
}

static void simulate(struct scenario *scenario, const char *settings)
{
    assert_true(config_apply(&scenario->config, settings, &(struct diag){0}));
    assert_true(config_complete(&scenario->config, NULL, &(struct diag){0}));
    sim_init(&scenario->sim, 1e-15, 256 << 10, PAGE_BYTES);
    network_init(&scenario->network, &scenario->sim, MAX_PLAIN_LINKS, &scenario->config);
    scenario->unfinished = scenario->count;
    for (struct transfer *transfer = scenario->transfers;
         transfer < scenario->transfers + scenario->count; transfer++) {
        transfer->scenario = scenario;
        transfer->start.fire = start_transfer;
        event_schedule(&scenario->sim.events, &transfer->start, transfer->start.date);
    }
    actor_start(&scenario->keeper, &scenario->sim, actor_block);
    sim_run(&scenario->sim);
    assert_int_equal(scenario->unfinished, 0);
    scenario->flow_visits = scenario->network.sharing.flow_visits;
    scenario->had_convoy = scenario->network.sharing.convoys.count > 0;
    network_destroy(&scenario->network);
    sim_destroy(&scenario->sim);
}

static void discard(struct scenario *scenario)
{
    config_destroy(&scenario->config);
    free(scenario);
}

/* From the formulas of docs/model.md, with no factor. */
static struct plain_flow plain_flow_of(const struct scenario *scenario,
                                       const struct transfer *transfer, double start)
{
    const struct config *config = &scenario->config;
    struct plain_flow flow = {.bytes = transfer->bytes, .cap = INFINITY};
    double latency = 0;
    for (int way = 0; way < 2; way++) {
        for (int i = 0; i < transfer->lengths[way]; i++) {
            const struct link_kind *kind = &scenario->kinds[transfer->links[way][i]];
            double weight = way == 0 ? 1 : 0.05;
            latency += way == 0 ? kind->latency : 0;
            flow.penalty += way == 0 ? kind->latency + config->weight_s / kind->bandwidth : 0;
            flow.cap = fmin(flow.cap, kind->bandwidth / weight);
            flow.links[flow.hops] = transfer->links[way][i];
            flow.weights[flow.hops] = weight;
            flow.hops += !kind->is_fatpipe;
        }
    }
    if (latency == 0 || config->weight_s == CONFIG_UNSET)
        flow.penalty = 1;
    if (latency > 0 && config->tcp_window > 0)
        flow.cap = fmin(flow.cap, config->tcp_window / (2 * latency));
    flow.start = start + latency;
    return flow;
}

static void hold_against_plain_solver(struct scenario *scenario, const char *settings,
                                      double tolerance)
{
    struct plain_flow *flows = calloc(scenario->count + 1, sizeof *flows);
    double capacities[MAX_PLAIN_LINKS];
    for (int link = 0; link < MAX_PLAIN_LINKS; link++)
        capacities[link] = scenario->kinds[link].bandwidth;
    simulate(scenario, settings);
    for (size_t i = 0; i < scenario->count; i++)
        flows[i] =
            plain_flow_of(scenario, &scenario->transfers[i], scenario->transfers[i].start.date);
    plain_simulate(flows, scenario->count, capacities);
    for (size_t i = 0; i < scenario->count; i++)
        assert_near(scenario->transfers[i].end, flows[i].end, tolerance);
    free(flows);
}

static const char *const models[] = {
    "network/model:plain",
    "network/model:CM02",
    "network/model:CM02 network/weight-S:8775 network/TCP-gamma:20000",
};

/* With `is_regular`, values come from small sets, so that levels and dates tie. */
static struct scenario *random_scenario(uint64_t *seed, int links, size_t flows, bool is_regular)
{
    struct scenario *scenario = calloc(1, sizeof *scenario);
    int choices = is_regular ? 2 : 1000;
    for (int link = 0; link < MAX_PLAIN_LINKS; link++)
        scenario->kinds[link] = (struct link_kind){1e8 * (1 + draw(seed, choices) * 10.0 / choices),
                                                   1e-5 * draw(seed, 4), draw(seed, 12) == 0};
    scenario->count = flows;
    for (struct transfer *transfer = scenario->transfers; transfer < scenario->transfers + flows;
         transfer++) {
        transfer->start.date = 1e-2 * draw(seed, choices) / choices;
        transfer->bytes = 1e6 * (1 + draw(seed, choices)) / choices;
        int longest = draw(seed, 10) ? 4 : MAX_ROUTE;
        for (int way = 0; way < 2; way++) {
            transfer->lengths[way] = way == 0 ? 1 + draw(seed, longest) : draw(seed, longest + 1);
            for (int i = 0; i < transfer->lengths[way]; i++)
                transfer->links[way][i] = draw(seed, links);
        }
    }
    return scenario;
}

TEST(random_networks_agree_with_the_plain_solver)
{
    uint64_t seed = 4;
    for (int trial = 0; trial < 600; trial++) {
        struct scenario *scenario =
            random_scenario(&seed, 1 + draw(&seed, 30), 1 + (size_t)draw(&seed, 60), trial % 2);
        bool is_exact = trial % 4 < 2;
        char settings[200];
        snprintf(settings, sizeof settings, "%s precision/work-amount:%s",
                 models[trial % LENGTH(models)], is_exact ? "1e-10" : "1e-5");
        hold_against_plain_solver(scenario, settings, is_exact ? 1e-6 : 1e-3);
        discard(scenario);
    }
}

/* Every flow goes from a host's link through one of a few slow backbones. */
static void funnel(struct scenario *scenario, uint64_t *seed, int backbones, int hosts)
{
    for (int link = 0; link < MAX_PLAIN_LINKS; link++)
        scenario->kinds[link].is_fatpipe = false;
    for (struct transfer *transfer = scenario->transfers;
         transfer < scenario->transfers + scenario->count; transfer++) {
        transfer->lengths[0] = 2;
        transfer->lengths[1] = draw(seed, 2);
        transfer->links[0][0] = draw(seed, backbones);
        transfer->links[0][1] = backbones + draw(seed, hosts);
        transfer->links[1][0] = draw(seed, backbones + hosts);
    }
}

TEST(crowded_backbones_agree_with_the_plain_solver)
{
    uint64_t seed = 5;
    int with_convoys = 0;
    for (int trial = 0; trial < 60; trial++) {
        struct scenario *scenario =
            random_scenario(&seed, 1, 50 + (size_t)draw(&seed, 150), trial % 5 == 0);
        funnel(scenario, &seed, 1 + draw(&seed, 3), 2 + draw(&seed, trial % 2 ? 8 : 200));
        char settings[200];
        snprintf(settings, sizeof settings, "%s precision/work-amount:1e-10",
                 models[trial % LENGTH(models)]);
        hold_against_plain_solver(scenario, settings, 1e-6);
        with_convoys += scenario->had_convoy;
        discard(scenario);
    }
    assert_in_range(with_convoys, 40, 60);
}

/* Puts all the transfers on the routes of the first few. */
static void share_paths(struct scenario *scenario, uint64_t *seed, int paths)
{
    for (struct transfer *transfer = scenario->transfers + paths;
         transfer < scenario->transfers + scenario->count; transfer++) {
        transfer->twin = &scenario->transfers[draw(seed, paths)];
        memcpy(transfer->links, transfer->twin->links, sizeof transfer->links);
        memcpy(transfer->lengths, transfer->twin->lengths, sizeof transfer->lengths);
    }
}

TEST(crowded_paths_agree_with_the_plain_solver)
{
    uint64_t seed = 10;
    for (int trial = 0; trial < 60; trial++) {
        struct scenario *scenario =
            random_scenario(&seed, 12, 100 + (size_t)draw(&seed, 200), trial % 5 == 0);
        if (trial % 2)
            funnel(scenario, &seed, 1, 200);
        share_paths(scenario, &seed, 1 + draw(&seed, 20));
        char settings[200];
        snprintf(settings, sizeof settings, "%s precision/work-amount:1e-10",
                 models[trial % LENGTH(models)]);
        hold_against_plain_solver(scenario, settings, 1e-6);
        discard(scenario);
    }
}

TEST(a_stream_over_two_equal_links_costs_a_constant_for_each_flow)
{
    uint64_t seed = 11;
    struct scenario *scenario = random_scenario(&seed, 1, MAX_FLOWS, false);
    funnel(scenario, &seed, 1, 1);
    scenario->kinds[1] = scenario->kinds[0];
    share_paths(scenario, &seed, 1);
    simulate(scenario, models[0]);
    assert_in_range(scenario->flow_visits, MAX_FLOWS, 40 * MAX_FLOWS);
    discard(scenario);
}

TEST(a_shared_bottleneck_costs_a_constant_for_each_flow)
{
    uint64_t seed = 6;
    struct scenario *scenario = random_scenario(&seed, 1, MAX_FLOWS, false);
    funnel(scenario, &seed, 1, 200);
    simulate(scenario, models[0]);
    /* Touching every flow at each start and each end would be MAX_FLOWS visits for each. */
    assert_in_range(scenario->flow_visits, MAX_FLOWS, 20 * MAX_FLOWS);
    discard(scenario);
}

TEST(unequal_latencies_share_by_their_penalties)
{
    /* Two megabytes cross 1.25 GB/s links of 10 and 200 us, then one of 125 MB/s and 50 us. Their
     * delays are 698.616 and 2910.9 us, and their penalties 137.22 and 327.22 us. The first runs
     * alone, then gets 70.45 %. SimGrid 3.32 and 4.1 give these dates. */
    struct scenario *scenario = calloc(1, sizeof *scenario);
    scenario->kinds[0] = (struct link_kind){125e6, 50e-6};
    scenario->kinds[1] = (struct link_kind){1.25e9, 10e-6};
    scenario->kinds[2] = (struct link_kind){1.25e9, 200e-6};
    scenario->count = 2;
    for (int i = 0; i < 2; i++)
        scenario->transfers[i] =
            (struct transfer){.links = {{1 + i, 0}, {0, 1 + i}}, {2, 2}, 1000016};
    simulate(scenario, "network/model:SMPI");
    assert_near(scenario->transfers[0].end, 12445.2994e-6, 1e-8);
    assert_near(scenario->transfers[1].end, 18558.0568e-6, 1e-8);
    discard(scenario);
}

TEST_GROUP("sharing", CASE(random_networks_agree_with_the_plain_solver),
           CASE(crowded_backbones_agree_with_the_plain_solver),
           CASE(crowded_paths_agree_with_the_plain_solver),
           CASE(a_stream_over_two_equal_links_costs_a_constant_for_each_flow),
           CASE(a_shared_bottleneck_costs_a_constant_for_each_flow),
           CASE(unequal_latencies_share_by_their_penalties))
