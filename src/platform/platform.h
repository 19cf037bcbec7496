/* The described machine. It does not change once built, so any number of simulations can share it.
 * Hosts are numbered from 0 in the order of their declaration. */
#pragma once

#include "base/config.h"
#include "platform/cluster.h"

enum { MAX_HOSTS = 1 << 24 };

struct platform {
    VECTOR(struct cluster) clusters;
    int hosts;
    uint32_t links;
    struct link_kind implicit_loopback;
    bool loops_back; /* whether it replaces the network for a host that talks to itself */
};

void platform_init(struct platform *platform, const struct config *config);
void platform_destroy(struct platform *platform);

static inline const struct cluster *platform_cluster_of(const struct platform *platform, int host)
{
    return LAST_NOT_ABOVE(platform->clusters.items, platform->clusters.count, first_host, host);
}

struct host_name platform_host_name(const struct platform *platform, int host);
/* -1 if there is no such host. */
int platform_find_host(const struct platform *platform, const char *name);

/* Replaces the contents of `route` with one link or more. False if nothing joins the two hosts. */
bool platform_route(const struct platform *platform, int source, int target, struct route *route);
