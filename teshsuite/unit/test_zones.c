/* Routes in and across zones, told by the names of their links. */
#include "platform/routing.h"
#include "platform_fixture.h"

#include <stdlib.h>

#define HOST(id) "<host id='" id "' speed='1Gf'/>"
#define ROUTER(id) "<router id='" id "'/>"
#define LINK(id) "<link id='" id "' bandwidth='1GBps'/>"
#define USE(id) "<link_ctn id='" id "'/>"
#define ROUTE(from, to, links) "<route src='" from "' dst='" to "'>" links "</route>"
#define ZONE(id, routing, inside) "<zone id='" id "' routing='" routing "'>" inside "</zone>"
#define JOIN(element, from, to, exit, entry, links)                                                \
    "<" element " src='" from "' dst='" to "' gw_src='" exit "' gw_dst='" entry "'>" links         \
    "</" element ">"
#define CLUSTER(id, more)                                                                          \
    "<cluster id='" id "' prefix='" id "' suffix='' radical='0-3' speed='1Gf' bw='1GBps' "         \
    "lat='1us' " more "/>"
#define PLATFORM(inside) "<platform>" inside "</platform>"

/* `wanted` is the links' names, or part of the reason why there is no route. */
static void assert_route(const char *text, const char *from, const char *to, const char *wanted)
{
    struct fixture fixture = fixture_of_file(text, NULL);
    if (!fixture.is_valid)
        fail_msg("%s", fixture.diag.text);
    struct routing routing = {&fixture.platform};
    struct route route = {0};
    char *names = NULL;
    if (routing_between_hosts(&routing, platform_find_host(&fixture.platform, from),
                              platform_find_host(&fixture.platform, to), &route)) {
        vector_each (hop, &route.hops)
            text_append(&names, "%s%s", names ? " " : "",
                        platform_link_name(&fixture.platform, hop->link).text);
        assert_string_equal(names, wanted);
    } else {
        assert_contains(routing.problem, wanted);
    }
    memory_free(names);
    vector_free(&route.hops);
    routing_destroy(&routing);
    fixture_destroy(&fixture);
}

// clang-format off
TEST(a_full_zone_has_only_its_declared_routes)
{
    const char *text = PLATFORM(ZONE("z", "Full", HOST("a") HOST("b") HOST("c") LINK("x") LINK("own")
        "<link id='y' bandwidth='1GBps' sharing_policy='SPLITDUPLEX'/>"
        ROUTE("a", "b", USE("x") "<link_ctn id='y' direction='UP'/>")
        "<route src='b' dst='c' symmetrical='NO'>" USE("x") "</route>"
        ROUTE("c", "c", USE("own"))));
    assert_route(text, "a", "b", "x y_UP");
    assert_route(text, "b", "a", "y_DOWN x");
    assert_route(text, "a", "a", "loopback");
    assert_route(text, "c", "c", "own");
    assert_route(text, "a", "c", "nothing in zone \"z\" joins \"a\" to \"c\"");
    assert_route(text, "c", "b", "nothing in zone \"z\" joins \"c\" to \"b\"");
}

TEST(a_gateway_may_lie_in_a_sibling_of_the_hosts_zone)
{
    const char *text = PLATFORM(ZONE("world", "Floyd",
        ZONE("west", "Full", CLUSTER("w", "router_id='rw'") ZONE("door", "Full", ROUTER("gate")) LINK("hall")
             JOIN("zoneRoute", "w", "door", "rw", "gate", USE("hall")))
        ZONE("middle", "Full", ROUTER("in") ROUTER("out") LINK("through") ROUTE("in", "out", USE("through")))
        CLUSTER("e", "router_id='re' bb_bw='1GBps'") LINK("first") LINK("second")
        JOIN("zoneRoute", "west", "middle", "gate", "in", USE("first"))
        JOIN("zoneRoute", "middle", "e", "out", "re", USE("second"))));
    assert_route(text, "w1", "e1", "w_link_1_UP hall first through second e_backbone e_link_1_DOWN");
    assert_route(text, "e2", "w0", "e_link_2_UP e_backbone second through first hall w_link_0_DOWN");
}

TEST(a_bypass_serves_one_way)
{
    const char *text = PLATFORM(ZONE("world", "Full",
        CLUSTER("a", "router_id='ra'") CLUSTER("b", "router_id='rb'") LINK("usual") LINK("zones") LINK("hosts")
        JOIN("zoneRoute", "a", "b", "ra", "rb", USE("usual"))
        JOIN("bypassZoneRoute", "a", "b", "ra", "rb", USE("zones"))
        "<bypassRoute src='a3' dst='b3'>" USE("hosts") "</bypassRoute>"));
    assert_route(text, "a0", "b1", "a_link_0_UP zones b_link_1_DOWN");
    assert_route(text, "a3", "b3", "hosts");
    assert_route(text, "b3", "a3", "b_link_3_UP usual a_link_3_DOWN");
}

TEST(a_cluster_zone_is_a_star)
{
    const char *text = PLATFORM(ZONE("z", "Cluster", HOST("a") LINK("out") LINK("in")
        "<host_link id='a' up='out' down='in'/><backbone id='spine' bandwidth='1GBps' latency='0'/>"
        "<cabinet id='c' prefix='n' suffix='' radical='1-2' speed='1Gf' bw='1GBps' lat='0'/>"));
    assert_route(text, "a", "n2", "out spine link_n2_DOWN");
    assert_route(text, "n1", "a", "link_n1_UP spine in");
}

#define PEER(id, more) "<peer id='" id "' speed='1Gf' bw_in='1GBps' bw_out='1MBps' " more "/>"

TEST(a_vivaldi_latency_is_a_distance_and_two_heights)
{
    const char *text = PLATFORM(ZONE("z", "Vivaldi",
        PEER("a", "coordinates='1 1 2'") PEER("b", "coordinates='4 5 -1'") PEER("lost", "")));
    assert_route(text, "a", "b", "link_a_UP link_b_DOWN");
    assert_route(text, "a", "lost", "\"lost\" has no coordinates");
    struct fixture fixture = fixture_of_file(text, NULL);
    struct route route = {0};
    assert_true(platform_route(&fixture.platform, 0, 1, &route));
    assert_close(route.latency, (5 + 2 + 1) * 1e-3);
    vector_free(&route.hops);
    fixture_destroy(&fixture);
}

/* Each is wrong on its second line. */
TEST(a_bad_zone_gives_file_line_and_a_way_out)
{
#define TWO_ZONES ZONE("x", "Full", HOST("a")) ZONE("y", "Full", HOST("b")) LINK("l") "\n"
#define TWO_HOSTS HOST("alpha") HOST("beta") LINK("wire") "\n"
    static const char *const cases[][2] = {
        {TWO_ZONES JOIN("zoneRoute", "x", "y", "b", "a", USE("l")), "are gw_src and gw_dst swapped?"},
        {HOST("c") TWO_ZONES JOIN("zoneRoute", "x", "y", "c", "b", USE("l")), "inside \"x\""},
        {TWO_ZONES ROUTE("a", "b", USE("l")), "join zones by a <zoneRoute>"},
        {TWO_HOSTS ROUTE("alpha", "bteta", USE("wire")), "the nearest is \"beta\""},
        {TWO_HOSTS ROUTE("alpha", "beta", USE("wier")), "the nearest is \"wire\""},
        {TWO_HOSTS ROUTE("alpha", "beta", ""), "has no link"},
        {TWO_HOSTS ROUTE("alpha", "beta", USE("wire")) ROUTE("beta", "alpha", USE("wire")), "serves both ways"},
        {TWO_HOSTS ROUTER("beta"), "the host of line 1 has this id already"},
        {TWO_HOSTS LINK("wire"), "the link of line 1 has this id already"},
        {TWO_HOSTS "<link id='l' bandwidth='-1GBps'/>", "give a positive bandwidth"},
        {TWO_HOSTS "<link id='l' bandwith='1GBps'/>", "the nearest is \"bandwidth\""},
        {TWO_HOSTS "<link id='l' bandwidth='1GBps' sharing_policy='WIFI'/>", "Wi-Fi links"},
        {TWO_HOSTS ZONE("w", "Wifi", ""), "Wi-Fi zones"},
        {TWO_HOSTS "<host id='h' speed='1Gf' speed_file='/nowhere'/>", "cannot open the profile"},
        {TWO_HOSTS "<host id='h' speed='1Gf'><prop id='remote_disk' value='/:d:beta'/></host>", "has no disk \"d\""},
        {TWO_HOSTS "<host id='h' speed='1Gf,2Gf'><prop id='wattage_per_state' value='1:2'/></host>", "2 speeds"},
    };
    // clang-format on
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char *text = text_format(PLATFORM(ZONE("z", "Full", "%s")), cases[i][0]);
        struct fixture fixture = fixture_of_file(text, NULL);
        assert_false(fixture.is_valid);
        assert_contains(fixture.diag.text, "p.xml:2: error: ");
        assert_contains(fixture.diag.text, cases[i][1]);
        fixture_destroy(&fixture);
        memory_free(text);
    }
}

enum { MAX_NODES = 14, MAX_COST = 3, UNREACHABLE = 1000 };

/* The route from a to b has cost[a][b] links of its own, named "a-b-step". */
struct random_graph {
    int nodes;
    int cost[MAX_NODES][MAX_NODES];
};

static char *draw_graph(struct random_graph *graph, const char *routing, uint64_t *seed)
{
    *graph = (struct random_graph){2 + draw(seed, MAX_NODES - 1)};
    char *text = text_format("<platform><zone id='z' routing='%s'>", routing);
    for (int node = 0; node < graph->nodes; node++)
        text_append(&text, HOST("%d"), node);
    for (int routes = draw(seed, 3 * graph->nodes); routes > 0; routes--) {
        int a = draw(seed, graph->nodes);
        int b = draw(seed, graph->nodes);
        if (a == b || graph->cost[a][b])
            continue;
        bool is_symmetrical = !graph->cost[b][a] && draw(seed, 4) > 0;
        int cost = graph->cost[a][b] = 1 + draw(seed, MAX_COST);
        if (is_symmetrical)
            graph->cost[b][a] = cost;
        for (int step = 0; step < cost; step++)
            text_append(&text, LINK("%d-%d-%d"), a, b, step);
        text_append(&text, "<route src='%d' dst='%d' symmetrical='%s'>", a, b,
                    is_symmetrical ? "YES" : "NO");
        for (int step = 0; step < cost; step++)
            text_append(&text, USE("%d-%d-%d"), a, b, step);
        text_append(&text, "</route>");
    }
    text_append(&text, "</zone></platform>");
    return text;
}

struct shortest_paths {
    int distance[MAX_NODES][MAX_NODES], next[MAX_NODES][MAX_NODES];
};

/* Floyd and Warshall's method, as in any textbook. */
static void find_shortest(const struct random_graph *graph, struct shortest_paths *paths)
{
    for (int a = 0; a < graph->nodes; a++)
        for (int b = 0; b < graph->nodes; b++) {
            paths->distance[a][b] = graph->cost[a][b] ? graph->cost[a][b] : UNREACHABLE;
            paths->next[a][b] = b;
        }
    for (int via = 0; via < graph->nodes; via++)
        for (int a = 0; a < graph->nodes; a++)
            for (int b = 0; b < graph->nodes; b++)
                if (paths->distance[a][via] + paths->distance[via][b] < paths->distance[a][b]) {
                    paths->distance[a][b] = paths->distance[a][via] + paths->distance[via][b];
                    paths->next[a][b] = paths->next[a][via];
                }
}

/* The route must be a chain of whole declared routes. Under Floyd, ties go as in that method. */
static void assert_walks(const struct random_graph *graph, const struct shortest_paths *paths,
                         const struct platform *platform, const struct route *route, int at,
                         int target)
{
    bool is_floyd = platform->zones.items[1]->routing == ROUTING_FLOYD;
    assert_int_equal(route->hops.count, paths->distance[at][target]);
    for (size_t hop = 0; hop < route->hops.count;) {
        struct link_name name = platform_link_name(platform, route->hops.items[hop].link);
        char *rest = NULL;
        int a = (int)strtol(name.text, &rest, 10);
        int b = (int)strtol(rest + 1, NULL, 10);
        assert_true(at == a || at == b);
        int next = a + b - at;
        assert_true(graph->cost[at][next] > 0);
        if (is_floyd)
            assert_int_equal(next, paths->next[at][target]);
        hop += (size_t)graph->cost[at][next];
        at = next;
    }
    assert_int_equal(at, target);
}

TEST(routes_in_random_graphs_are_shortest_paths)
{
    static const char *const kinds[] = {"Floyd", "Dijkstra", "DijkstraCache"};
    uint64_t seed = 6;
    int found = 0;
    int missing = 0;
    for (int round = 0; round < 600; round++) {
        struct random_graph graph;
        struct shortest_paths paths;
        char *text = draw_graph(&graph, kinds[round % 3], &seed);
        struct fixture fixture = fixture_of_file(text, NULL);
        assert_true(fixture.is_valid);
        find_shortest(&graph, &paths);
        struct routing routing = {&fixture.platform};
        struct route route = {0};
        /* In no order, so that searches are left and taken up again. */
        for (int query = 0; query < MAX_NODES * MAX_NODES; query++) {
            int a = draw(&seed, MAX_NODES);
            int b = draw(&seed, MAX_NODES);
            if (a == b || a >= graph.nodes || b >= graph.nodes)
                continue;
            bool exists = paths.distance[a][b] < UNREACHABLE;
            assert_int_equal(routing_between_hosts(&routing, a, b, &route), exists);
            if (exists)
                assert_walks(&graph, &paths, &fixture.platform, &route, a, b);
            found += exists;
            missing += !exists;
        }
        vector_free(&route.hops);
        routing_destroy(&routing);
        fixture_destroy(&fixture);
        memory_free(text);
    }
    assert_true(found > 10000 && missing > 10000);
}

TEST_GROUP("zones", CASE(a_full_zone_has_only_its_declared_routes),
           CASE(a_gateway_may_lie_in_a_sibling_of_the_hosts_zone), CASE(a_bypass_serves_one_way),
           CASE(a_cluster_zone_is_a_star), CASE(a_vivaldi_latency_is_a_distance_and_two_heights),
           CASE(a_bad_zone_gives_file_line_and_a_way_out),
           CASE(routes_in_random_graphs_are_shortest_paths))
