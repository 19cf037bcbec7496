/* Zones, clusters, routers, and the names of a zone's members. */
#include "base/option_value.h"
#include "platform/graph.h"
#include "platform/readers.h"
#include "platform/topology.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CLUSTERS = 16384 };

static const char *const point_words[] = {"host", "router", "zone", "cluster"};

bool check_name(const struct element *element, const char *attribute)
{
    size_t length = strlen(element_text(element, attribute, ""));
    return (length > 0 && length <= MAX_NAME_BYTES) ||
           element_reject(element, attribute, "give a name of 1 to %d bytes", MAX_NAME_BYTES);
}

static struct point *add_member(struct builder *builder, enum point_kind kind, const char *name,
                                long line)
{
    struct platform *platform = builder->platform;
    struct point *point = PLATFORM_NEW(
        platform, struct point, keep_text(platform, name), kind, (int)platform->points.count,
        (int)builder->zone->members.count, .line = line, .zone = builder->zone);
    vector_push(&platform->points, point);
    vector_push(&builder->zone->members, point);
    return point;
}

static bool claim_name(struct platform *platform, struct point *point,
                       const struct element *element, const char *attribute)
{
    const struct point *earlier = name_table_add(&platform->points_by_name, point);
    if (!earlier)
        return true;
    bool is_cluster = earlier->inside && earlier->inside->routing == ROUTING_COMPUTED;
    return element_reject(element, attribute, "the %s of line %ld has this id already: \"%s\"",
                          is_cluster ? "cluster" : point_words[earlier->kind], earlier->line,
                          point->name);
}

static bool read_coordinates(struct platform *platform, struct point *point,
                             const struct element *element)
{
    const char *text = element_text(element, "coordinates", "");
    if (!*text)
        return true;
    double *coordinates = platform_keep(platform, memory_zeroed(3, sizeof *coordinates));
    bool valid = true;
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        coordinates[i] = strtod(text, &end) / 1000;
        valid &= end != text && fabs(coordinates[i]) < 1e30;
        text = end;
    }
    point->coordinates = coordinates;
    return (valid && !*text) || element_reject(element, "coordinates",
                                               "give x, y and height in ms, such as 25.5 9.4 1.4");
}

struct point *declare_point(struct builder *builder, enum point_kind kind,
                            const struct element *element, const char *attribute)
{
    if (!check_name(element, attribute))
        return NULL;
    struct point *point =
        add_member(builder, kind, element_text(element, attribute, ""), element->where.line);
    return claim_name(builder->platform, point, element, attribute) &&
                   read_coordinates(builder->platform, point, element)
               ? point
               : NULL;
}

bool read_spot(const struct builder *builder, const struct element *element, const char *attribute,
               struct spot *spot)
{
    const char *name = element_text(element, attribute, "");
    *spot = platform_find_spot(builder->platform, name);
    if (!spot->point)
        element_reject(element, attribute,
                       "nothing of this name is declared above; the nearest is \"%s\"",
                       platform_nearest_name(builder->platform, name, false).text);
    return spot->point != NULL;
}

bool require_star_zone(const struct builder *builder, const struct element *element)
{
    if (zone_is_star(builder->zone))
        return true;
    diag_error(element->diag, element->where, "<%s> means nothing in this zone", element->name);
    return diag_hint(element->diag, "put it in a zone whose routing is Cluster or Vivaldi");
}

static void open_zone(struct builder *builder, struct point *point, enum routing_kind routing)
{
    builder->zone = PLATFORM_NEW(builder->platform, struct zone, point, routing,
                                 point ? point->zone->depth + 1 : 0);
    vector_push(&builder->platform->zones, builder->zone);
    if (point)
        point->inside = builder->zone;
}

bool close_zone(struct builder *builder, struct diag *diag)
{
    (void)diag;
    struct zone *zone = builder->zone;
    if (zone_has_routes(zone) && zone->routing != ROUTING_FULL)
        zone->graph = graph_create(zone);
    if (!zone->point)
        return true;
    char *name = text_format("router_%s", zone->point->name);
    struct spot router = platform_find_spot(builder->platform, name);
    if (router.point && router.point->kind != POINT_ZONE &&
        point_is_within(router.point, zone->point))
        zone->gateway = router;
    memory_free(name);
    builder->zone = zone->point->zone;
    return true;
}

bool read_root(struct builder *builder, const struct element *element)
{
    double version = 0;
    open_zone(builder, NULL, ROUTING_FLOYD);
    if (text_to_double(element_text(element, "version", "4.1"), &version) && version >= 4 &&
        version <= 4.1)
        return true;
    return element_reject(element, "version", "the versions that can be read are 4 and 4.1");
}

bool read_zone(struct builder *builder, const struct element *element)
{
    int routing = -1;
    if (value_find_word("Wifi|Wi-Fi", element_text(element, "routing", "")) >= 0)
        return element_reject(element, "routing",
                              "Wi-Fi zones need their stations' rates set from code; use a Cluster "
                              "zone with a <backbone>");
    if (!element_keyword(element, "routing", ROUTING_WORDS, &routing))
        return false;
    struct point *point = declare_point(builder, POINT_ZONE, element, "id");
    if (point)
        open_zone(builder, point, (enum routing_kind)routing);
    return point != NULL;
}

bool read_router(struct builder *builder, const struct element *element)
{
    return declare_point(builder, POINT_ROUTER, element, "id") != NULL;
}

static bool read_series(struct builder *builder, const struct element *element)
{
    struct platform *platform = builder->platform;
    if (platform->clusters.count == MAX_CLUSTERS)
        return diag_error(element->diag, element->where,
                          "a platform may hold at most %d clusters and cabinets", MAX_CLUSTERS);
    struct cluster *cluster = PLATFORM_NEW(platform, struct cluster, .first_link = platform->links);
    vector_push(&platform->clusters, cluster);
    if (!cluster_read(cluster, element, MAX_HOSTS - platform->hosts))
        return false;
    vector_push(&platform->link_blocks, (struct link_block){platform->links, NULL, cluster});
    platform->links = cluster->backbone_link + 1;

    struct host_name name;
    vector_each (earlier, &platform->clusters)
        if (*earlier != cluster && cluster_find_shared_name(cluster, *earlier, &name))
            return element_reject(element, "radical",
                                  "the cluster of line %ld has a host \"%s\" already",
                                  (*earlier)->where.line, name.text);
    struct point *series = add_member(builder, POINT_SERIES, cluster->prefix, element->where.line);
    struct point *first = name_table_add(&platform->series_by_prefix, series);
    if (first) {
        series->next_of_prefix = first->next_of_prefix;
        first->next_of_prefix = series;
    }
    series->cluster = cluster;
    return declare_hosts(builder, series, element);
}

static bool add_cluster_router(struct builder *builder, const struct element *element)
{
    const struct cluster *cluster = builder->host->cluster;
    const char *given = element_text(element, "router_id", "");
    if (cluster->topology != &flat_topology)
        return true;
    char *name = *given
                     ? text_copy(given)
                     : text_format("%s%s_router%s", cluster->prefix, cluster->id, cluster->suffix);
    struct point *router = add_member(builder, POINT_ROUTER, name, element->where.line);
    memory_free(name);
    builder->zone->gateway = (struct spot){router};
    return claim_name(builder->platform, router, element, "router_id");
}

bool read_cluster(struct builder *builder, const struct element *element)
{
    struct point *point = declare_point(builder, POINT_ZONE, element, "id");
    if (!point)
        return false;
    open_zone(builder, point, ROUTING_COMPUTED);
    bool valid = read_series(builder, element) && add_cluster_router(builder, element);
    builder->zone = point->zone;
    return valid;
}

bool read_cabinet(struct builder *builder, const struct element *element)
{
    return require_star_zone(builder, element) && check_name(element, "id") &&
           read_series(builder, element);
}

bool check_host_names(struct builder *builder, struct diag *diag)
{
    vector_each (named, &builder->platform->points) {
        const struct point *point = *named;
        const struct point *series =
            point->kind == POINT_SERIES
                ? NULL
                : platform_find_in_series(builder->platform, point->name).point;
        if (!series || series->cluster->host_names)
            continue;
        diag_error(diag, (struct place){builder->source.name, point->line},
                   "\"%s\" is also a host of the cluster of line %ld", point->name, series->line);
        return diag_hint(diag, "hosts, routers and zones all need names of their own");
    }
    return true;
}
