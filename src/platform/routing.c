#include "platform/routing.h"

#include "base/maths.h"
#include "platform/topology.h"

#include <math.h>

/* With its way back, a route must stay within what the kernel can count. */
enum { MAX_ROUTE_LINKS = 32000 };

/* A route being made. */
struct journey {
    struct routing *routing;
    struct route *route;
    struct spot at;
};

static bool travel(struct journey *journey, struct spot target);

PRINTF_LIKE(2) static bool give_up(struct routing *routing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    memory_free(routing->problem);
    routing->problem = text_vformat(format, arguments);
    va_end(arguments);
    return false;
}

static bool lacks_route(struct routing *routing, struct spot from, struct spot to)
{
    const struct zone *zone = from.point->zone;
    if (!zone->point)
        return give_up(routing, "nothing joins \"%s\" to \"%s\"", spot_name(from).text,
                       spot_name(to).text);
    return give_up(routing, "nothing in zone \"%s\"%s joins \"%s\" to \"%s\"", zone->point->name,
                   zone->routing == ROUTING_NONE ? ", whose routing is None," : "",
                   spot_name(from).text, spot_name(to).text);
}

// NOLINTBEGIN(misc-no-recursion): as deep as zones nest

static bool follow(struct journey *journey, const struct edge *edge)
{
    if (!travel(journey, edge->exit))
        return false;
    for (uint32_t i = 0; i < edge->length; i++)
        vector_push(&journey->route->hops, edge->hops[i]);
    journey->at = edge->entry;
    return journey->route->hops.count <= MAX_ROUTE_LINKS ||
           give_up(journey->routing, "a route may have at most %d links", MAX_ROUTE_LINKS);
}

static struct searches *searches_of(struct routing *routing, const struct zone *zone)
{
    struct searches *searches = map_get(&routing->searches_by_zone, (uintptr_t)zone);
    if (!searches) {
        searches = searches_create(zone->graph);
        map_set(&routing->searches_by_zone, (uintptr_t)zone, searches);
        vector_push(&routing->searches, searches);
    }
    return searches;
}

static bool cross_graph(struct journey *journey, struct spot from, struct spot to)
{
    struct routing *routing = journey->routing;
    size_t outer_edges = routing->edges.count;
    bool is_found = searches_find_path(searches_of(routing, from.point->zone), from.point, to.point,
                                       &routing->edges) ||
                    lacks_route(routing, from, to);
    while (is_found && routing->edges.count > outer_edges)
        is_found = follow(journey, vector_pop(&routing->edges));
    routing->edges.count = outer_edges;
    return is_found;
}

static struct hop private_link(struct spot member, enum half direction)
{
    const struct cluster *cabinet = member.point->cluster;
    if (cabinet)
        return (struct hop){cable_link(cabinet, (uint32_t)member.index, direction),
                            &cabinet->cable};
    return direction == UP ? member.point->up : member.point->down;
}

static struct spot gateway_of(struct spot member)
{
    return member.point->kind == POINT_ZONE ? member.point->inside->gateway : member;
}

static bool add_distance(struct journey *journey, struct spot from, struct spot to)
{
    const double *a = from.point->coordinates;
    const double *b = to.point->coordinates;
    if (!a || !b)
        return give_up(journey->routing, "\"%s\" has no coordinates",
                       spot_name(a ? to : from).text);
    double x = a[0] - b[0];
    double y = a[1] - b[1];
    journey->route->latency += square_root(x * x + y * y) + fabs(a[2]) + fabs(b[2]);
    return true;
}

/* In a Cluster or Vivaldi zone. */
static bool cross_star(struct journey *journey, struct spot from, struct spot to)
{
    const struct zone *zone = from.point->zone;
    struct spot exit = gateway_of(from);
    struct spot entry = gateway_of(to);
    if (!exit.point || !entry.point) {
        const char *name = (exit.point ? to : from).point->name;
        return give_up(journey->routing, "zone \"%s\" has no gateway, which would be \"router_%s\"",
                       name, name);
    }
    if (!travel(journey, exit))
        return false;
    struct hop up = private_link(from, UP);
    struct hop down = private_link(to, DOWN);
    if (up.kind)
        vector_push(&journey->route->hops, up);
    if (zone->backbone.kind && (up.kind || down.kind))
        vector_push(&journey->route->hops, zone->backbone);
    if (down.kind && !(up.kind && up.link == down.link))
        vector_push(&journey->route->hops, down);
    journey->at = entry;
    return zone->routing != ROUTING_VIVALDI || add_distance(journey, exit, entry);
}

static void cross_cluster(struct journey *journey, struct spot from, struct spot to)
{
    const struct cluster *cluster = (spot_is_host(from) ? from : to).point->cluster;
    if (!spot_is_host(to))
        route_flat_half(cluster, (uint32_t)from.index, UP, journey->route);
    else if (!spot_is_host(from))
        route_flat_half(cluster, (uint32_t)to.index, DOWN, journey->route);
    else
        cluster->topology->route(cluster, (uint32_t)from.index, (uint32_t)to.index, journey->route);
    journey->at = to;
}

/* From one member of a zone to the gateway of another. */
static bool cross_zone(struct journey *journey, struct spot from, struct spot to)
{
    const struct zone *zone = from.point->zone;
    if (zone->graph)
        return cross_graph(journey, from, to);
    if (zone_is_star(zone))
        return cross_star(journey, from, to);
    if (zone->routing == ROUTING_COMPUTED) {
        cross_cluster(journey, from, to);
        return true;
    }
    const struct edge *edge = zone_find_edge(zone, from.point, to.point);
    return edge ? follow(journey, edge) : lacks_route(journey->routing, from, to);
}

/* The spot itself at level 0, then the zones around it that lie inside `zone`, then none. */
static struct spot enclosing(struct spot spot, int levels, const struct zone *zone)
{
    for (; levels > 0 && spot.point; levels--)
        spot = (struct spot){spot.point->zone == zone ? NULL : spot.point->zone->point};
    return spot;
}

static const struct edge *bypass_between(const struct zone *zone, struct spot from, struct spot to)
{
    return from.point && to.point ? map_get(&zone->bypasses, spot_pair(from, to)) : NULL;
}

/* The innermost that applies. */
static const struct edge *find_bypass(const struct zone *zone, struct spot from, struct spot to)
{
    const struct edge *bypass = NULL;
    int levels = (int)max_int64(from.point->zone->depth, to.point->zone->depth) - zone->depth;
    for (int outer = 0; !bypass && outer <= levels; outer++)
        for (int inner = 0; !bypass && inner <= outer; inner++) {
            bypass = bypass_between(zone, enclosing(from, inner, zone), enclosing(to, outer, zone));
            if (!bypass)
                bypass =
                    bypass_between(zone, enclosing(from, outer, zone), enclosing(to, inner, zone));
        }
    return bypass;
}

/* Each round enters a zone that is nearer to the target. */
static bool travel(struct journey *journey, struct spot target)
{
    while (spot_key(journey->at) != spot_key(target)) {
        struct spot from = journey->at;
        struct spot to = target;
        points_meet(&from.point, &to.point);
        const struct zone *zone = from.point->zone;
        const struct edge *bypass =
            zone->bypasses.count > 0 ? find_bypass(zone, journey->at, target) : NULL;
        if (!(bypass ? follow(journey, bypass) : cross_zone(journey, from, to)))
            return false;
    }
    return true;
}

// NOLINTEND(misc-no-recursion)

static inline void route_in_cluster(const struct platform *platform, const struct cluster *cluster,
                                    uint32_t from, uint32_t to, struct route *route)
{
    bool has_loopback = cluster->loopback.bandwidth > 0;
    if (from != to || !(has_loopback || platform->loops_back))
        cluster->topology->route(cluster, from, to, route);
    if (route->hops.count == 0)
        route_add(route, LOOPBACK_LINK,
                  has_loopback ? &cluster->loopback : &platform->implicit_loopback);
}

static bool stay(struct journey *journey)
{
    const struct platform *platform = journey->routing->platform;
    struct spot at = journey->at;
    const struct zone *zone = at.point->zone;
    const struct edge *declared = bypass_between(zone, at, at);
    if (declared || (declared = zone_find_edge(zone, at.point, at.point)))
        return follow(journey, declared);
    if (zone->routing == ROUTING_COMPUTED && spot_is_host(at))
        route_in_cluster(platform, at.point->cluster, (uint32_t)at.index, (uint32_t)at.index,
                         journey->route);
    else if (zone_is_star(zone) && !platform->loops_back && !cross_star(journey, at, at))
        return false;
    if (journey->route->hops.count == 0 && journey->route->latency == 0)
        route_add(journey->route, LOOPBACK_LINK, &platform->implicit_loopback);
    return true;
}

RARELY_CALLED static void apply_changes(const struct platform *platform, struct route *route)
{
    vector_each (hop, &route->hops) {
        const struct link_kind *changed = map_get(&platform->changed_links, hop->link);
        hop->kind = changed ? changed : hop->kind;
    }
}

bool routing_between(struct routing *routing, struct spot source, struct spot target,
                     struct route *route)
{
    struct journey journey = {routing, route, source};
    route_clear(route);
    if (!(spot_key(source) == spot_key(target) ? stay(&journey) : travel(&journey, target)))
        return false;
    if (routing->platform->changed_links.count > 0)
        apply_changes(routing->platform, route);
    return route->hops.count > 0 || route->latency > 0 ||
           give_up(routing, "no link lies between them: give them each a <host_link>");
}

inline bool routing_between_hosts(struct routing *routing, int source, int target,
                                  struct route *route)
{
    const struct platform *platform = routing->platform;
    const struct host_block *block = platform_host_block(platform, source);
    uint32_t to = (uint32_t)(target - block->first_host);
    if (UNLIKELY(!block->cluster || to >= (uint32_t)block->cluster->hosts))
        return routing_between(routing, (struct spot){block->point, source - block->first_host},
                               platform_host_spot(platform, target), route);
    route_clear(route);
    route_in_cluster(platform, block->cluster, (uint32_t)(source - block->first_host), to, route);
    if (UNLIKELY(platform->changed_links.count > 0))
        apply_changes(platform, route);
    return true;
}

void routing_destroy(struct routing *routing)
{
    vector_each (searches, &routing->searches)
        searches_destroy(*searches);
    vector_free(&routing->searches);
    vector_free(&routing->edges);
    map_destroy(&routing->searches_by_zone);
    memory_free(routing->problem);
}
