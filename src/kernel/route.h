/* What the network needs to know of a path. Links are numbered from 0 by whoever makes routes. */
#pragma once

#include "base/vector.h"

/* Shared by all the links that are alike. */
struct link_kind {
    double bandwidth, latency;
    bool is_fatpipe; /* each flow may use the whole bandwidth, whatever the others do */
};

/* A fat pipe has no state, so all loopbacks can go by one number. */
enum { LOOPBACK_LINK };

struct hop {
    uint32_t link;
    const struct link_kind *kind;
};

/* The order of the hops does not matter, and a link may be listed several times. */
struct route {
    VECTOR(struct hop) hops;
    double latency; /* besides that of its links */
};

static inline void route_clear(struct route *route)
{
    route->hops.count = 0;
    route->latency = 0;
}

static inline void route_add(struct route *route, uint32_t link, const struct link_kind *kind)
{
    vector_push(&route->hops, (struct hop){link, kind});
}
