/* Links have no names, so routes are told by their lengths and by what they have in common. */
#include "platform_fixture.h"

#define CABLES "bw='1GBps' lat='1us' "

static int length_of(const struct fixture *fixture, int source, int target)
{
    struct route route = {0};
    assert_true(platform_route(&fixture->platform, source, target, &route));
    vector_each (hop, &route.hops)
        assert_in_range(hop->link, 0, fixture->platform.links - 1);
    vector_free(&route.hops);
    return (int)route.hops.count;
}

static int in_common(const struct fixture *fixture, int a, int b, int c, int d)
{
    struct route first = {0};
    struct route second = {0};
    assert_true(platform_route(&fixture->platform, a, b, &first));
    assert_true(platform_route(&fixture->platform, c, d, &second));
    int common = 0;
    vector_each (one, &first.hops)
        vector_each (other, &second.hops)
            common += one->link == other->link;
    vector_free(&first.hops);
    vector_free(&second.hops);
    return common;
}

TEST(a_flat_route_is_two_cables_a_backbone_and_two_limiters)
{
    struct fixture flat =
        fixture_of_cluster(CABLES "radical='0-3' bb_bw='1GBps' limiter_link='1GBps'", "simgrid");
    assert_int_equal(length_of(&flat, 0, 1), 5);
    assert_int_equal(in_common(&flat, 0, 1, 2, 3), 1);
    assert_int_equal(in_common(&flat, 0, 1, 1, 0), 3); /* each direction has its half of a cable */
    assert_int_equal(length_of(&flat, 2, 2), 4);
    fixture_destroy(&flat);

    struct fixture shared =
        fixture_of_cluster(CABLES "radical='0-3' sharing_policy='SHARED'", "simgrid");
    assert_int_equal(in_common(&shared, 0, 1, 1, 0), 2);
    assert_int_equal(length_of(&shared, 2, 2), 1);
    fixture_destroy(&shared);
}

TEST(a_host_talks_to_itself_over_a_loopback)
{
    static const struct {
        const char *attributes, *preset;
        double bandwidth;
    } cases[] = {
        {CABLES "radical='0-3'", NULL, 1e10},
        {CABLES "radical='0-3' loopback_bw='3GBps'", "simgrid", 3e9},
        {CABLES "radical='0-3' topology='TORUS' topo_parameters='4'", "simgrid", 1e10},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct fixture fixture = fixture_of_cluster(cases[i].attributes, cases[i].preset);
        struct route route = {0};
        assert_true(platform_route(&fixture.platform, 1, 1, &route));
        assert_int_equal(route.hops.count, 1);
        assert_true(route.hops.items[0].kind->is_fatpipe);
        assert_close(route.hops.items[0].kind->bandwidth, cases[i].bandwidth);
        vector_free(&route.hops);
        fixture_destroy(&fixture);
    }
}

static int distance_round(int a, int b, int side)
{
    int upward = (b - a + side) % side;
    return upward < side - upward ? upward : side - upward;
}

TEST(a_torus_route_is_a_shortest_one)
{
    struct fixture torus =
        fixture_of_cluster(CABLES "radical='0-39' topology='TORUS' topo_parameters='5,4,2'", NULL);
    for (int a = 0; a < 40; a++)
        for (int b = 0; b < 40; b++)
            if (a != b)
                assert_int_equal(length_of(&torus, a, b),
                                 distance_round(a % 5, b % 5, 5) +
                                     distance_round(a / 5 % 4, b / 5 % 4, 4) + (a / 20 != b / 20));
    assert_int_equal(in_common(&torus, 0, 6, 0, 1), 1); /* the first dimension comes first */
    assert_int_equal(in_common(&torus, 0, 6, 0, 5), 0);
    assert_int_equal(in_common(&torus, 0, 10, 0, 5), 1);  /* half-way round: upward from 0, */
    assert_int_equal(in_common(&torus, 10, 0, 10, 5), 1); /* downward from the middle, */
    assert_int_equal(in_common(&torus, 15, 5, 15, 0), 1); /* and upward from beyond it */
    fixture_destroy(&torus);
}

TEST(a_fat_tree_climbs_to_the_first_common_level)
{
    struct fixture tree = fixture_of_cluster(
        CABLES "radical='0-31' topology='FAT_TREE' topo_parameters='3;4,4,2;1,4,2;1,1,2'", NULL);
    assert_int_equal(length_of(&tree, 0, 3), 2);
    assert_int_equal(length_of(&tree, 0, 15), 4);
    assert_int_equal(length_of(&tree, 0, 16), 6);
    /* The target modulo 4 picks the way up from a leaf switch. */
    assert_int_equal(in_common(&tree, 0, 4, 1, 8), 1);
    assert_int_equal(in_common(&tree, 0, 4, 1, 5), 0);
    /* So a shift meets no contention below the top. */
    for (int a = 0; a < 16; a++)
        for (int b = 0; b < a; b++)
            assert_int_equal(in_common(&tree, a, (a + 5) % 16, b, (b + 5) % 16), 0);
    fixture_destroy(&tree);
}

TEST(every_node_on_the_way_adds_its_limiter)
{
    struct fixture tree = fixture_of_cluster(
        CABLES
        "radical='0-3' limiter_link='1GBps' topology='FAT_TREE' topo_parameters='2;2,2;1,2;1,1'",
        "simgrid");
    assert_int_equal(length_of(&tree, 0, 3), 4 + 5);
    assert_int_equal(length_of(&tree, 0, 0), 2 + 3);
    fixture_destroy(&tree);
}

static int fly_host(int group, int chassis, int router)
{
    return ((group * 3 + chassis) * 4 + router) * 2;
}

TEST(a_dragonfly_stays_in_its_chassis)
{
    struct fixture fly = fixture_of_cluster(
        CABLES "radical='0-71' topology='DRAGONFLY' topo_parameters='3,1;3,1;4,1;2'", NULL);
    assert_int_equal(length_of(&fly, fly_host(0, 1, 1), fly_host(0, 1, 1) + 1), 2);
    assert_int_equal(length_of(&fly, fly_host(0, 1, 1), fly_host(0, 1, 2)), 3); /* green alone */
    assert_int_equal(length_of(&fly, fly_host(0, 1, 1), fly_host(0, 0, 2)), 4); /* green, black */
    assert_int_equal(length_of(&fly, fly_host(0, 0, 2), fly_host(2, 0, 0)), 3); /* blue alone */
    assert_int_equal(length_of(&fly, fly_host(0, 1, 1), fly_host(2, 2, 3)), 7);
    assert_int_equal(
        in_common(&fly, fly_host(0, 1, 1), fly_host(2, 2, 3), fly_host(0, 0, 2), fly_host(2, 0, 0)),
        1);
    assert_int_equal(
        in_common(&fly, fly_host(0, 0, 2), fly_host(2, 0, 0), fly_host(2, 0, 0), fly_host(0, 0, 2)),
        0);
    fixture_destroy(&fly);
}

TEST_GROUP("routes", CASE(a_flat_route_is_two_cables_a_backbone_and_two_limiters),
           CASE(a_host_talks_to_itself_over_a_loopback), CASE(a_torus_route_is_a_shortest_one),
           CASE(a_fat_tree_climbs_to_the_first_common_level),
           CASE(every_node_on_the_way_adds_its_limiter), CASE(a_dragonfly_stays_in_its_chassis))
