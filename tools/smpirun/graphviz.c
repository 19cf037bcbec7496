/* A platform as an undirected graph in the DOT language. Zones are frames. A declared link is a
 * node, since many routes may run through it; a cluster's cable is an edge. */
#include "platform/topology.h"
#include "report/quantity.h"
#include "views.h"

#include <inttypes.h>

/* A larger cluster is drawn as one box: no layout of it could be read. */
enum { MOST_DRAWN_HOSTS = 1024 };

/* Every node has a number. Hosts and routers go by their spot's key, and the rest comes after. */
#define LINK_NODES (UINT64_C(1) << 32)
#define SWITCH_NODES (UINT64_C(2) << 32)
#define ZONE_NODES (UINT64_C(3) << 32)

struct drawing {
    const struct platform *platform;
    FILE *file;
    struct map drawn_links;
};

static void put_label(FILE *file, const char *name, const char *second_line)
{
    fputs("label=\"", file);
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            fputc('\\', file);
        if (*name == '&')
            fputs("&amp;", file);
        else
            fputc(*name, file);
    }
    fprintf(file, "%s%s\"", *second_line ? "\\n" : "", second_line);
}

static void put_node(FILE *file, uint64_t node, const char *shape, const char *name,
                     const char *second_line)
{
    fprintf(file, "  n%" PRIu64 " [shape=%s, ", node, shape);
    put_label(file, name, second_line);
    fputs("];\n", file);
}

static void put_edge(FILE *file, uint64_t from, uint64_t to)
{
    fprintf(file, "  n%" PRIu64 " -- n%" PRIu64 ";\n", from, to);
}

static uint64_t node_of(struct spot spot)
{
    const struct cluster *cluster = spot.point->cluster;
    spot.index = cluster && cluster->hosts > MOST_DRAWN_HOSTS ? 0 : spot.index;
    return spot_key(spot);
}

/* Draws it the first time. The halves of a declared link are one node. */
static uint64_t link_node(struct drawing *drawing, struct hop hop)
{
    const struct link_block *block = platform_link_block(drawing->platform, hop.link);
    uint32_t link = block->declared ? block->first_link : hop.link;
    if (!map_set(&drawing->drawn_links, link, drawing)) {
        const struct link_kind *kind = platform_link_kind(drawing->platform, link);
        char *figures =
            text_format("%s, %s", quantity_text(kind->bandwidth, QUANTITY_BANDWIDTH).text,
                        quantity_text(kind->latency, QUANTITY_SECONDS).text);
        put_node(drawing->file, LINK_NODES + link, "plaintext",
                 block->declared ? block->declared->name
                                 : platform_link_name(drawing->platform, link).text,
                 figures);
        memory_free(figures);
    }
    return LINK_NODES + link;
}

static uint64_t cluster_node(const struct point *series, uint32_t node)
{
    return node < (uint32_t)series->cluster->hosts
               ? node_of((struct spot){series, (int)node})
               : SWITCH_NODES + series->cluster->first_limiter + node;
}

/* `hub` is where the hosts of a FLAT cluster or a cabinet meet. */
static void draw_series(FILE *file, const struct point *series, uint64_t hub)
{
    const struct cluster *cluster = series->cluster;
    bool is_flat = cluster->topology == &flat_topology;
    uint32_t hosts = (uint32_t)cluster->hosts;
    if (hosts > MOST_DRAWN_HOSTS) {
        char *count = text_format("%u hosts, %s", hosts, cluster->topology->name);
        put_node(file, cluster_node(series, 0), "box3d", cluster->id, count);
        memory_free(count);
        if (is_flat)
            put_edge(file, cluster_node(series, 0), hub);
        return;
    }
    for (uint32_t node = 0; node < cluster->backbone_link - cluster->first_limiter; node++)
        put_node(file, cluster_node(series, node), node < hosts ? "box" : "ellipse",
                 node < hosts ? cluster_host_name(cluster, (int)node).text
                              : cluster_node_label(cluster, node).text,
                 "");
    for (uint32_t i = 0; i < (cluster->first_limiter - cluster->first_link) / 2; i++) {
        struct cable cable = cluster->topology->describe_cable(cluster, i);
        if (cable.kind && cable.parallel == 0)
            put_edge(file, cluster_node(series, cable.from),
                     is_flat ? hub : cluster_node(series, cable.to));
    }
}

static void draw_through(struct drawing *drawing, uint64_t from, const struct hop *hops,
                         size_t length, uint64_t to)
{
    for (size_t i = 0; i < length && hops[i].kind; i++) {
        uint64_t next = link_node(drawing, hops[i]);
        if (next != from)
            put_edge(drawing->file, from, next);
        from = next;
    }
    put_edge(drawing->file, from, to);
}

static void draw_routes(struct drawing *drawing, const struct zone *zone)
{
    vector_each (edge, &zone->edges)
        if ((*edge)->from != (*edge)->to)
            draw_through(drawing, node_of((*edge)->exit), (*edge)->hops, (*edge)->length,
                         node_of((*edge)->entry));
}

static uint64_t draw_hub(struct drawing *drawing, const struct zone *zone)
{
    const struct cluster *cluster =
        zone->routing == ROUTING_COMPUTED ? zone->members.items[0]->cluster : NULL;
    if (cluster && zone->gateway.point && cluster->backbone.bandwidth > 0) {
        uint64_t backbone = link_node(drawing, (struct hop){cluster->backbone_link});
        put_edge(drawing->file, backbone, node_of(zone->gateway));
        return backbone;
    }
    if (!zone_is_star(zone))
        return cluster && zone->gateway.point ? node_of(zone->gateway) : 0;
    if (zone->backbone.kind)
        return link_node(drawing, zone->backbone);
    put_node(drawing->file, ZONE_NODES + (uint64_t)zone->point->number, "point", "", "");
    return ZONE_NODES + (uint64_t)zone->point->number;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as zones nest
static void draw_zone(struct drawing *drawing, const struct zone *zone)
{
    FILE *file = drawing->file;
    uint64_t hub = draw_hub(drawing, zone);
    vector_each (member, &zone->members) {
        const struct point *point = *member;
        struct spot end = point->inside ? point->inside->gateway : (struct spot){point};
        if (point->kind == POINT_SERIES) {
            draw_series(file, point, hub);
            continue;
        }
        if (point->inside) {
            fprintf(file, "subgraph cluster_%d {\n  ", point->number);
            put_label(file, point->name, "");
            fputs(";\n", file);
            draw_zone(drawing, point->inside);
            fputs("}\n", file);
        } else {
            put_node(file, node_of(end), point->kind == POINT_HOST ? "box" : "ellipse", point->name,
                     "");
        }
        if (zone_is_star(zone) && end.point) {
            draw_through(drawing, node_of(end), &point->up, 1, hub);
            draw_through(drawing, node_of(end), &point->down, 1, hub);
        }
    }
    draw_routes(drawing, zone);
}

void graphviz_write(const struct platform *platform, FILE *file)
{
    struct drawing drawing = {platform, file};
    fputs("strict graph platform {\n  overlap=false;\n  node [fontname=Helvetica, fontsize=10];\n",
          file);
    draw_zone(&drawing, platform->zones.items[0]);
    fputs("}\n", file);
    map_destroy(&drawing.drawn_links);
}
