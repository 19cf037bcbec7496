/* A platform, or one of its routes, as text. */
#include "platform/routing.h"
#include "platform/topology.h"
#include "report/quantity.h"
#include "views.h"

#include <math.h>
#include <string.h>

enum { MOST_ZONES = 60, MOST_SAMPLES = 7 };

#define NUMBER(value) (quantity_text((double)(value), QUANTITY_NUMBER).text)
#define SECONDS(value) (quantity_text(value, QUANTITY_SECONDS).text)
#define RATE(value) (quantity_text(value, QUANTITY_BANDWIDTH).text)
#define COUNTED(count, word) NUMBER(count), (count) == 1 ? (word) : word "s"

struct range {
    double low, high;
};

#define EMPTY_RANGE ((struct range){INFINITY, 0})

static void widen(struct range *range, double value)
{
    *range = (struct range){min_double(range->low, value), max_double(range->high, value)};
}

static void print_range(struct range range, enum quantity unit)
{
    if (range.low < range.high)
        printf("%s to ", quantity_text(range.low, unit).text);
    fputs(quantity_text(range.high, unit).text, stdout);
}

static void print_hosts(const struct platform *platform)
{
    int64_t cores = 0;
    struct range gigaflops = EMPTY_RANGE;
    for (int host = 0; host < platform->hosts; host++) {
        const struct host_kind *kind = platform_host_kind(platform, host);
        cores += kind->cores;
        widen(&gigaflops, kind->speed / 1e9);
    }
    printf("Hosts: %s\nCores: %s, of ", NUMBER(platform->hosts), NUMBER(cores));
    print_range(gigaflops, QUANTITY_NUMBER);
    puts(" Gflop/s");
}

static void print_links(const struct platform *platform)
{
    int64_t links = 0;
    struct range bandwidth = EMPTY_RANGE;
    struct range latency = EMPTY_RANGE;
    for (uint32_t link = LOOPBACK_LINK + 1; link < platform->links; link++) {
        const struct link_kind *kind = platform_link_kind(platform, link);
        if (!kind)
            continue;
        links++;
        widen(&bandwidth, kind->bandwidth);
        widen(&latency, kind->latency);
    }
    printf("Links: %s", NUMBER(links));
    if (links > 0) {
        fputs(", of ", stdout);
        print_range(bandwidth, QUANTITY_BANDWIDTH);
        fputs(" and ", stdout);
        print_range(latency, QUANTITY_SECONDS);
    }
    putchar('\n');
    if (platform->disks > 0)
        printf("Disks: %s\n", NUMBER(platform->disks));
    if (platform->profiles.count > 0)
        printf("Profiles: %s; the figures here are those before any applies\n",
               NUMBER(platform->profiles.count));
}

static void print_cluster(const struct point *series)
{
    const struct cluster *cluster = series->cluster;
    printf("%s cluster of %s %s with %s %s, %s", cluster->topology->name,
           COUNTED(cluster->hosts, "host"), COUNTED(series->host_kind->cores, "core"),
           cluster_host_name(cluster, 0).text);
    if (cluster->hosts > 1)
        printf(" to %s", cluster_host_name(cluster, cluster->hosts - 1).text);
}

static void print_members(const struct zone *zone)
{
    static const char *const routings[] = {"Full",    "Floyd",   "Dijkstra", "DijkstraCache",
                                           "Cluster", "Vivaldi", "None"};
    static const char *const words[] = {"host", "router", "zone"};
    int64_t counts[LENGTH(words)] = {0};
    vector_each (member, &zone->members) {
        if ((*member)->kind == POINT_SERIES)
            counts[POINT_HOST] += (*member)->cluster->hosts;
        else
            counts[(*member)->kind]++;
    }
    printf("%s routing", routings[zone->routing]);
    for (size_t kind = 0; kind < LENGTH(words); kind++)
        if (counts[kind] > 0)
            printf(", %s %s%s", NUMBER(counts[kind]), words[kind], plural(counts[kind]));
}

static void print_zones(const struct platform *platform)
{
    size_t zones = platform->zones.count - 1;
    if (zones > 0)
        puts("\nZones:");
    for (size_t i = 1; i <= zones && i <= MOST_ZONES; i++) {
        const struct zone *zone = platform->zones.items[i];
        printf("%*s%s: ", 2 * zone->depth, "", zone->point->name);
        if (zone->routing == ROUTING_COMPUTED)
            print_cluster(zone->members.items[0]);
        else
            print_members(zone);
        putchar('\n');
    }
    if (zones > MOST_ZONES)
        printf("  and %s more\n", NUMBER(zones - MOST_ZONES));
}

static void print_totals(const struct route *route)
{
    double latency = route->latency;
    double bandwidth = INFINITY;
    vector_each (hop, &route->hops) {
        latency += hop->kind->latency;
        bandwidth = min_double(bandwidth, hop->kind->bandwidth);
    }
    printf("%s %s, %s, %s\n", COUNTED(route->hops.count, "link"), SECONDS(latency),
           route->hops.count > 0 ? RATE(bandwidth) : "no bound on bandwidth");
}

/* From the first host to itself, then to others that are ever farther down the list. */
static void print_samples(const struct platform *platform)
{
    int last = platform->hosts - 1;
    int half = platform->hosts / 2;
    const int targets[MOST_SAMPLES] = {0, 1, half / 16, half / 4, half / 2, half, last};
    struct routing routing = {platform};
    struct route route = {0};
    int previous = -1;
    puts("\nSample routes:");
    for (const int *target = targets; target < targets + MOST_SAMPLES; target++) {
        if (*target <= previous || *target > last)
            continue;
        previous = *target;
        printf("  %s to %s: ", platform_host_name(platform, 0).text,
               platform_host_name(platform, *target).text);
        if (routing_between_hosts(&routing, 0, *target, &route))
            print_totals(&route);
        else
            printf("no route, as %s\n", routing.problem);
    }
    vector_free(&route.hops);
    routing_destroy(&routing);
}

void describe_platform(const struct platform *platform)
{
    print_hosts(platform);
    print_links(platform);
    print_zones(platform);
    print_samples(platform);
}

static bool find_end(const struct platform *platform, const char *name, struct spot *end,
                     struct diag *diag)
{
    *end = platform_find_spot(platform, name);
    if (end->point && end->point->kind != POINT_ZONE)
        return true;
    diag_error(diag, COMMAND_LINE, "the platform has no host or router \"%s\"", name);
    diag_hint(diag, "the nearest host is \"%s\"", platform_nearest_name(platform, name, true).text);
    return false;
}

static void print_hops(const struct platform *platform, const struct route *route)
{
    int width = 0;
    vector_each (hop, &route->hops)
        width =
            (int)max_int64(width, (int64_t)strlen(platform_link_name(platform, hop->link).text));
    vector_each (hop, &route->hops)
        printf("  %-*s  %s, %s%s\n", width, platform_link_name(platform, hop->link).text,
               SECONDS(hop->kind->latency), RATE(hop->kind->bandwidth),
               hop->kind->is_fatpipe ? " for each flow" : "");
    if (route->latency > 0)
        printf("  and %s of distance\n", SECONDS(route->latency));
}

bool describe_route(const struct platform *platform, const char *const ends[2], struct diag *diag)
{
    struct spot source;
    struct spot target;
    if (!find_end(platform, ends[0], &source, diag) || !find_end(platform, ends[1], &target, diag))
        return false;
    struct routing routing = {platform};
    struct route route = {0};
    bool is_found = routing_between(&routing, source, target, &route);
    if (is_found) {
        printf("%s to %s: ", ends[0], ends[1]);
        print_totals(&route);
        print_hops(platform, &route);
    } else {
        diag_error(diag, COMMAND_LINE, "%s has no route to %s: %s", ends[0], ends[1],
                   routing.problem);
    }
    vector_free(&route.hops);
    routing_destroy(&routing);
    return is_found;
}
