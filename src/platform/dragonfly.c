/* DRAGONFLY: groups of chassis of routers. Green cables join the routers of a chassis, black ones
 * the like routers of a group's chassis, and a blue one each two groups: group g reaches group h
 * from router h of its first chassis. */
#include "base/maths.h"
#include "base/text.h"
#include "platform/topology.h"

#include <stdio.h>

struct position {
    uint32_t group, chassis, router;
};

static double pairs_among(uint32_t count)
{
    return (double)count * (count - 1) / 2;
}

static bool read_counts(struct cluster *cluster, const char *text)
{
    struct dragonfly *fly = &cluster->dragonfly;
    uint32_t *counts[] = {&fly->groups, &fly->chassis, &fly->routers};
    struct link_kind *kinds[] = {&fly->blue, &fly->black, &fly->green};
    text_list parts = text_split(text, ";");
    bool valid = parts.count == 4 && topology_read_numbers(parts.items[3], &fly->hosts, 1);
    for (int i = 0; valid && i < 3; i++) {
        uint32_t numbers[2] = {0};
        valid = topology_read_numbers(parts.items[i], numbers, 2) == 2;
        *counts[i] = numbers[0];
        *kinds[i] = cluster->cable;
        kinds[i]->bandwidth *= numbers[1];
    }
    text_list_free(&parts);
    return valid;
}

static bool read_dragonfly(struct cluster *cluster, const struct element *element,
                           struct topology_size *size)
{
    struct dragonfly *fly = &cluster->dragonfly;
    if (!read_counts(cluster, element_text(element, "topo_parameters", "")))
        return element_reject(
            element, "topo_parameters",
            "a dragonfly needs groups,cables;chassis,cables;routers,cables;hosts, "
            "such as 4,2;2,1;8,1;4");
    if (fly->groups > fly->routers)
        return element_reject(element, "topo_parameters",
                              "a chassis needs at least as many routers as there are groups");
    size->switches = (double)fly->groups * fly->chassis * fly->routers;
    size->hosts = size->switches * fly->hosts;
    double green = (double)fly->groups * fly->chassis * pairs_among(fly->routers);
    double black = (double)fly->groups * fly->routers * pairs_among(fly->chassis);
    size->cables = size->hosts + green + black + pairs_among(fly->groups);
    if (size->cables <= UINT32_MAX) {
        fly->first_green = (uint32_t)size->hosts;
        fly->first_black = fly->first_green + (uint32_t)green;
        fly->first_blue = fly->first_black + (uint32_t)black;
    }
    return true;
}

static struct position position_of(const struct dragonfly *fly, uint32_t host)
{
    uint32_t router = host / fly->hosts;
    uint32_t chassis = router / fly->routers;
    return (struct position){chassis / fly->chassis, chassis % fly->chassis, router % fly->routers};
}

static uint32_t node_of(const struct cluster *cluster, struct position at)
{
    const struct dragonfly *fly = &cluster->dragonfly;
    return (uint32_t)cluster->hosts + (at.group * fly->chassis + at.chassis) * fly->routers +
           at.router;
}

static void add_router_limiter(const struct cluster *cluster, struct position at,
                               struct route *route)
{
    add_limiter(cluster, node_of(cluster, at), route);
}

/* One hop within the `clique`-th set of `members` routers that are all joined to each other. */
static void add_clique_cable(const struct cluster *cluster, uint32_t first_cable, uint32_t clique,
                             uint64_t members, uint64_t from, uint64_t to,
                             const struct link_kind *kind, struct route *route)
{
    uint64_t low = from < to ? from : to;
    uint64_t high = from < to ? to : from;
    uint64_t cable = clique * (members * (members - 1) / 2) + high * (high - 1) / 2 + low;
    add_cable(cluster, first_cable + (uint32_t)cable, from < to ? UP : DOWN, kind, route);
}

static void move_in_group(const struct cluster *cluster, struct position *at, uint32_t chassis,
                          uint32_t router, struct route *route)
{
    const struct dragonfly *fly = &cluster->dragonfly;
    if (at->router != router) {
        add_router_limiter(cluster, *at, route);
        add_clique_cable(cluster, fly->first_green, at->group * fly->chassis + at->chassis,
                         fly->routers, at->router, router, &fly->green, route);
        at->router = router;
    }
    if (at->chassis != chassis) {
        add_router_limiter(cluster, *at, route);
        add_clique_cable(cluster, fly->first_black, at->group * fly->routers + router, fly->chassis,
                         at->chassis, chassis, &fly->black, route);
        at->chassis = chassis;
    }
}

static void route_dragonfly(const struct cluster *cluster, uint32_t source, uint32_t target,
                            struct route *route)
{
    const struct dragonfly *fly = &cluster->dragonfly;
    struct position at = position_of(fly, source);
    struct position goal = position_of(fly, target);
    add_limiter(cluster, source, route);
    add_cable(cluster, source, UP, &cluster->cable, route);
    if (at.group != goal.group) {
        move_in_group(cluster, &at, 0, goal.group, route);
        add_router_limiter(cluster, at, route);
        add_clique_cable(cluster, fly->first_blue, 0, fly->groups, at.group, goal.group, &fly->blue,
                         route);
        at = (struct position){goal.group, 0, at.group};
    }
    move_in_group(cluster, &at, goal.chassis, goal.router, route);
    add_router_limiter(cluster, goal, route);
    add_cable(cluster, target, DOWN, &cluster->cable, route);
    add_limiter(cluster, target, route);
}

/* Undoes the numbering of add_clique_cable(), and returns the clique. */
static uint32_t find_pair(uint32_t cable, uint32_t members, uint32_t *low, uint32_t *high)
{
    uint32_t pairs = (uint32_t)pairs_among(members);
    uint32_t pair = cable % pairs;
    *high = (uint32_t)((1 + square_root(1 + 8.0 * pair)) / 2);
    *low = pair - (uint32_t)pairs_among(*high);
    return cable / pairs;
}

static struct cable describe_cable(const struct cluster *cluster, uint32_t cable)
{
    const struct dragonfly *fly = &cluster->dragonfly;
    if (cable < fly->first_green)
        return (struct cable){cable, node_of(cluster, position_of(fly, cable)), &cluster->cable};
    struct position from = {0};
    struct position to = {0};
    const struct link_kind *kind = &fly->blue;
    if (cable < fly->first_black) {
        /* Chassis may be counted on from group 0. */
        from.chassis = to.chassis =
            find_pair(cable - fly->first_green, fly->routers, &from.router, &to.router);
        kind = &fly->green;
    } else if (cable < fly->first_blue) {
        uint32_t row =
            find_pair(cable - fly->first_black, fly->chassis, &from.chassis, &to.chassis);
        from.group = to.group = row / fly->routers;
        from.router = to.router = row % fly->routers;
        kind = &fly->black;
    } else {
        find_pair(cable - fly->first_blue, fly->groups, &from.group, &to.group);
        from.router = to.group;
        to.router = from.group;
    }
    return (struct cable){node_of(cluster, from), node_of(cluster, to), kind};
}

static struct node_label label_switch(const struct cluster *cluster, uint32_t number)
{
    struct position at = position_of(&cluster->dragonfly, number * cluster->dragonfly.hosts);
    struct node_label label;
    snprintf(label.text, sizeof label.text, "g%uc%ur%u", at.group, at.chassis, at.router);
    return label;
}

const struct topology dragonfly_topology = {"DRAGONFLY", read_dragonfly, route_dragonfly,
                                            describe_cable, label_switch};
