/* Zones, their members, and the routes declared between those. */
#pragma once

#include "base/map.h"
#include "platform/cluster.h"
#include "platform/host.h"

/* In the order of their words in the format. */
enum routing_kind {
    ROUTING_FULL,
    ROUTING_FLOYD,
    ROUTING_DIJKSTRA,
    ROUTING_DIJKSTRA_CACHE,
    ROUTING_CLUSTER,
    ROUTING_VIVALDI,
    ROUTING_NONE,
    ROUTING_COMPUTED, /* the inside of a <cluster> */
};

#define ROUTING_WORDS "Full|Floyd|Dijkstra|DijkstraCache|Cluster|Vivaldi|None"

enum point_kind { POINT_HOST, POINT_ROUTER, POINT_ZONE, POINT_SERIES };

/* A member of a zone. All the hosts of a cluster or cabinet are one: a series. */
struct point {
    const char *name; /* of a series, its prefix */
    enum point_kind kind;
    int number; /* among all points, in the order of declaration */
    int member; /* likewise, within its zone */
    int first_host;
    long line;
    struct zone *zone;
    struct zone *inside;         /* of a zone */
    struct host_kind *host_kind; /* of a host or series */
    struct cluster *cluster;     /* of a series */
    struct point *next_of_prefix;
    const double *coordinates; /* x, y and height, in seconds; or null */
    struct hop up, down;       /* in a Cluster or Vivaldi zone; without a kind if there is none */
};

/* One host, router or zone. */
struct spot {
    const struct point *point; /* null for none */
    int index;                 /* within a series */
};

/* A declared route or bypass, in one direction. A host or router is its own gateway. */
struct edge {
    const struct point *from, *to;
    struct spot exit, entry; /* the gateways of `from` and `to` */
    long line;
    uint32_t length;
    struct hop hops[];
};

struct zone {
    struct point *point; /* itself, as a member of its parent; null for the whole platform */
    enum routing_kind routing;
    int depth;
    VECTOR(const struct point *) members;
    VECTOR(const struct edge *) edges;
    struct map edges_by_ends, bypasses; /* by spot_pair() */
    struct hop backbone;                /* without a kind if there is none */
    struct spot gateway;                /* where no route names one */
    struct graph *graph;                /* if its routes are searched for */
};

static inline bool zone_has_routes(const struct zone *zone)
{
    return zone->routing <= ROUTING_DIJKSTRA_CACHE;
}

static inline bool zone_is_star(const struct zone *zone)
{
    return zone->routing == ROUTING_CLUSTER || zone->routing == ROUTING_VIVALDI;
}

static inline bool spot_is_host(struct spot spot)
{
    return spot.point->kind == POINT_HOST || spot.point->kind == POINT_SERIES;
}

static inline uint32_t spot_key(struct spot spot)
{
    return (uint32_t)(spot_is_host(spot) ? spot.point->first_host + spot.index
                                         : ~spot.point->number);
}

static inline uint64_t spot_pair(struct spot from, struct spot to)
{
    return (uint64_t)spot_key(from) << 32 | spot_key(to);
}

static inline const struct edge *zone_find_edge(const struct zone *zone, const struct point *from,
                                                const struct point *to)
{
    return map_get(&zone->edges_by_ends, spot_pair((struct spot){from}, (struct spot){to}));
}

/* Replaces both by the members of the lowest zone that holds both. */
static inline void points_meet(const struct point **a, const struct point **b)
{
    while ((*a)->zone != (*b)->zone) {
        const struct point **deeper = (*a)->zone->depth >= (*b)->zone->depth ? a : b;
        *deeper = (*deeper)->zone->point;
    }
}

/* Whether `inner` is `outer`, or lies in it at any depth. */
static inline bool point_is_within(const struct point *inner, const struct point *outer)
{
    while (inner && inner != outer)
        inner = inner->zone->point;
    return inner != NULL;
}
