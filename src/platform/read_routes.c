/* Routes and bypasses, between hosts or between zones. */
#include "platform/readers.h"

#include <string.h>

static const char *zone_name(const struct zone *zone)
{
    return zone->point ? zone->point->name : "the platform";
}

static bool is_gateway_of(struct spot gateway, struct spot end)
{
    if (end.point->kind != POINT_ZONE)
        return spot_key(gateway) == spot_key(end);
    return gateway.point->kind != POINT_ZONE && point_is_within(gateway.point, end.point);
}

static bool read_gateway(const struct builder *builder, const struct element *element,
                         const char *attribute, struct spot end, struct spot other_end,
                         struct spot *gateway)
{
    if (!*element_text(element, attribute, "")) {
        *gateway = end.point->inside ? end.point->inside->gateway : end;
        if (gateway->point)
            return true;
        diag_error(element->diag, element->where, "a route to or from zone \"%s\" needs %s",
                   end.point->name, attribute);
        return diag_hint(element->diag,
                         "write <zoneRoute>, and name a host or router in that zone");
    }
    if (!read_spot(builder, element, attribute, gateway))
        return false;
    if (is_gateway_of(*gateway, end))
        return true;
    if (is_gateway_of(*gateway, other_end))
        return element_reject(element, attribute,
                              "it lies in \"%s\", not in \"%s\": are gw_src and gw_dst swapped?",
                              spot_name(other_end).text, spot_name(end).text);
    return element_reject(element, attribute, "a gateway must be a host or router inside \"%s\"",
                          spot_name(end).text);
}

static bool read_ends(struct builder *builder, const struct element *element, bool is_bypass)
{
    struct open_route *route = &builder->route;
    route->where = element->where;
    route->is_bypass = is_bypass;
    route->is_symmetrical = false;
    route_clear(&route->there);
    route_clear(&route->back);
    return read_spot(builder, element, "src", &route->from) &&
           read_spot(builder, element, "dst", &route->to) &&
           read_gateway(builder, element, "gw_src", route->from, route->to, &route->exit) &&
           read_gateway(builder, element, "gw_dst", route->to, route->from, &route->entry);
}

static bool check_member(const struct builder *builder, const struct element *element,
                         const char *attribute, struct spot end)
{
    if (end.point->zone == builder->zone)
        return true;
    return element_reject(element, attribute,
                          "it is a member of \"%s\", not of \"%s\": join zones by a <zoneRoute>, "
                          "with it as a gateway",
                          zone_name(end.point->zone), zone_name(builder->zone));
}

bool read_route(struct builder *builder, const struct element *element)
{
    struct open_route *route = &builder->route;
    int answer = 0;
    if (!zone_has_routes(builder->zone)) {
        diag_error(element->diag, element->where, "the routing of zone \"%s\" takes no <%s>",
                   zone_name(builder->zone), element->name);
        return diag_hint(element->diag, "make it Full, Floyd or Dijkstra");
    }
    if (!read_ends(builder, element, false) ||
        !check_member(builder, element, "src", route->from) ||
        !check_member(builder, element, "dst", route->to) ||
        !element_keyword(element, "symmetrical", "YES|NO|true|false", &answer))
        return false;
    route->is_symmetrical = answer % 2 == 0 && route->from.point != route->to.point;
    return true;
}

bool read_bypass(struct builder *builder, const struct element *element)
{
    if (!read_ends(builder, element, true))
        return false;
    const struct point *from = builder->route.from.point;
    const struct point *to = builder->route.to.point;
    points_meet(&from, &to);
    if (from->zone != builder->zone || (from == to && from->kind == POINT_ZONE))
        diag_notice(
            element->diag, element->where,
            "this bypass has no effect: it belongs in the lowest zone that holds both ends");
    return true;
}

bool read_route_link(struct builder *builder, const struct element *element)
{
    enum { NONE = DOWN + 1 };
    int direction = NONE;
    struct hop halves[2];
    if (!element_keyword(element, "direction", "UP|DOWN|NONE", &direction))
        return false;
    if (direction == NONE ||
        !find_link_halves(builder->platform, element_text(element, "id", ""), halves)) {
        if (!read_hop(builder, element, "id", &halves[UP]))
            return false;
        halves[DOWN] = halves[UP];
    }
    vector_push(&builder->route.there.hops, halves[direction == DOWN]);
    vector_push(&builder->route.back.hops, halves[direction != DOWN]);
    return true;
}

static bool add_edge(struct builder *builder, bool is_way_back, struct diag *diag)
{
    const struct open_route *route = &builder->route;
    struct zone *zone = builder->zone;
    struct spot from = is_way_back ? route->to : route->from;
    struct spot to = is_way_back ? route->from : route->to;
    size_t length = route->there.hops.count;
    struct edge *edge = platform_keep(builder->platform,
                                      memory_allocate(sizeof *edge + length * sizeof *edge->hops));
    *edge = (struct edge){from.point,
                          to.point,
                          is_way_back ? route->entry : route->exit,
                          is_way_back ? route->exit : route->entry,
                          route->where.line,
                          (uint32_t)length};
    for (size_t i = 0; i < length; i++)
        edge->hops[i] =
            is_way_back ? route->back.hops.items[length - 1 - i] : route->there.hops.items[i];
    const struct edge *earlier = map_set(route->is_bypass ? &zone->bypasses : &zone->edges_by_ends,
                                         spot_pair(from, to), edge);
    if (!route->is_bypass)
        vector_push(&zone->edges, edge);
    if (!earlier)
        return true;
    diag_error(diag, route->where, "line %ld has declared the way from \"%s\" to \"%s\" already",
               earlier->line, spot_name(from).text, spot_name(to).text);
    return diag_hint(diag, route->is_bypass ? "remove one of the two"
                                            : "a route serves both ways, unless it has "
                                              "symmetrical=\"NO\"");
}

bool close_route(struct builder *builder, struct diag *diag)
{
    const struct open_route *route = &builder->route;
    if (route->there.hops.count == 0) {
        diag_error(diag, route->where, "the route from \"%s\" to \"%s\" has no link",
                   spot_name(route->from).text, spot_name(route->to).text);
        return diag_hint(diag, "put a <link_ctn id=\"...\"/> inside it");
    }
    return add_edge(builder, false, diag) &&
           (!route->is_symmetrical || add_edge(builder, true, diag));
}
