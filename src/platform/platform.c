#include "platform/platform.h"

#include "platform/topology.h"

/* A fat pipe has no state, so all loopbacks can go by one number. */
enum { LOOPBACK_LINK };

void platform_init(struct platform *platform, const struct config *config)
{
    *platform = (struct platform){
        .links = LOOPBACK_LINK + 1,
        .implicit_loopback = {config->loopback_bandwidth, config->loopback_latency, true},
        .loops_back = config->cluster_loopback,
    };
}

void platform_destroy(struct platform *platform)
{
    vector_each (cluster, &platform->clusters)
        cluster_destroy(cluster);
    vector_free(&platform->clusters);
}

struct host_name platform_host_name(const struct platform *platform, int host)
{
    const struct cluster *cluster = platform_cluster_of(platform, host);
    return cluster_host_name(cluster, host - cluster->first_host);
}

int platform_find_host(const struct platform *platform, const char *name)
{
    vector_each (cluster, &platform->clusters) {
        int host = cluster_find_host(cluster, name);
        if (host >= 0)
            return cluster->first_host + host;
    }
    return -1;
}

bool platform_route(const struct platform *platform, int source, int target, struct route *route)
{
    const struct cluster *cluster = platform_cluster_of(platform, source);
    uint32_t from = (uint32_t)(source - cluster->first_host);
    uint32_t to = (uint32_t)(target - cluster->first_host);
    if (to >= (uint32_t)cluster->hosts)
        return false;

    route->hops.count = 0;
    bool has_loopback = cluster->loopback.bandwidth > 0;
    if (from != to || !(has_loopback || platform->loops_back))
        cluster->topology->route(cluster, from, to, route);
    if (route->hops.count == 0)
        route_add(route, LOOPBACK_LINK,
                  has_loopback ? &cluster->loopback : &platform->implicit_loopback);
    return true;
}
