#include "kernel/network.h"

#define BACK_WEIGHT 1.0F
/* Of a route that has a latency and no link. */
#define UNBOUNDED_RATE 1e30

void network_init(struct network *network, struct sim *sim, size_t link_count,
                  const struct config *config)
{
    sharing_init(&network->sharing, sim, link_count, config->sharing_precision);
    network->config = config;
}

void network_destroy(struct network *network)
{
    sharing_destroy(&network->sharing);
}

static double penalty_of(const struct config *config, const struct route *route, double latency)
{
    if (config->weight_s == CONFIG_UNSET || latency == 0)
        return 1;
    double penalty = latency;
    vector_each (hop, &route->hops)
        penalty += config->weight_s / hop->kind->bandwidth;
    return penalty;
}

/* Adds a route's links to the path. Returns `cap`, lowered to what they would allow one flow: so a
 * flow that meets no other is never solved for. */
static inline double cross(struct path *path, const struct route *route, float weight, double cap)
{
    vector_each (hop, &route->hops) {
        double capacity = hop->kind->bandwidth * FORWARD_WEIGHT;
        float total =
            hop->kind->is_fatpipe ? weight : path_cross(path, hop->link, capacity, weight);
        if (UNLIKELY(cap * total > capacity))
            cap = capacity / total;
    }
    return cap;
}

struct path *network_path(struct network *network, const struct route *route,
                          const struct route *back)
{
    const struct config *config = network->config;
    struct path *path = path_create(&network->sharing, route->hops.count + back->hops.count);
    double latency = route->latency;
    vector_each (hop, &route->hops)
        latency += hop->kind->latency;
    double cap =
        LIKELY(route->hops.count > 0) ? route->hops.items[0].kind->bandwidth : UNBOUNDED_RATE;
    cap = network_window_cap(config, latency, cap);
    cap = cross(path, back, BACK_WEIGHT, cross(path, route, FORWARD_WEIGHT, cap));
    path->latency = latency;
    path->is_loopback = route->hops.count == 1 && route->hops.items[0].link == LOOPBACK_LINK;
    path->penalty = penalty_of(config, route, latency);
    path->cap_level = cap * path->penalty;
    return path;
}

void network_set_bandwidth(struct network *network, uint32_t link, double bandwidth)
{
    sharing_set_capacity(&network->sharing, link, bandwidth * FORWARD_WEIGHT);
}

static inline double factor_for(const struct path *path, const struct size_table *general,
                                const struct size_table *on_loopback, double bytes)
{
    return size_table_at(path->is_loopback && on_loopback->rows.count ? on_loopback : general,
                         bytes, 1);
}

inline double network_work(const struct network *network, const struct path *path, double bytes)
{
    const struct config *config = network->config;
    return bytes /
           factor_for(path, &config->bandwidth_factor, &config->loopback_bandwidth_factor, bytes);
}

inline double network_delay(const struct network *network, const struct path *path, double bytes)
{
    const struct config *config = network->config;
    return path->latency *
           factor_for(path, &config->latency_factor, &config->loopback_latency_factor, bytes);
}

inline struct flow *network_transfer(struct network *network, struct path *path, double bytes,
                                     double head_start, void (*on_end)(void *subject),
                                     void *subject)
{
    double delay = network_delay(network, path, bytes) - head_start;
    double work = network_work(network, path, bytes);
    struct flow_ending ending = {on_end, subject};
    if (UNLIKELY(network->watcher))
        ending = network->watcher->flowing(network->watcher, path, delay, work, ending);
    return flow_start(path, delay, work, ending.on_end, ending.subject);
}
