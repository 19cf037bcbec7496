#include "kernel/network.h"

/* Cross-traffic is a twentieth of a flow. Counted in twentieths, weights are exact as floats. */
#define FORWARD_WEIGHT 20.0F
#define BACK_WEIGHT 1.0F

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

static double latency_of(const struct route *route)
{
    double latency = 0;
    vector_each (hop, &route->hops)
        latency += hop->kind->latency;
    return latency;
}

double network_delay(const struct network *network, const struct route *route, double bytes)
{
    return latency_of(route) * size_table_at(&network->config->latency_factor, bytes, 1);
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

/* Puts the flow on a route's links. Returns `cap`, lowered to what they would allow it alone: so a
 * flow that meets no other is never solved for. */
static inline double cross(struct flow *flow, const struct route *route, float weight, double cap)
{
    vector_each (hop, &route->hops) {
        double capacity = hop->kind->bandwidth * FORWARD_WEIGHT;
        float total =
            hop->kind->is_fatpipe ? weight : flow_cross(flow, hop->link, capacity, weight);
        if (cap * total > capacity)
            cap = capacity / total;
    }
    return cap;
}

void network_transfer(struct network *network, const struct route *route, const struct route *back,
                      double bytes, void (*on_end)(void *subject), void *subject)
{
    const struct config *config = network->config;
    struct flow *flow = flow_create(&network->sharing, route->hops.count + back->hops.count);
    double latency = latency_of(route);
    double cap = route->hops.items[0].kind->bandwidth;
    if (config->tcp_window > 0 && 2 * latency * cap > config->tcp_window)
        cap = config->tcp_window / (2 * latency);
    cap = cross(flow, back, BACK_WEIGHT, cross(flow, route, FORWARD_WEIGHT, cap));

    double penalty = penalty_of(config, route, latency);
    flow->inverse_penalty = 1 / penalty;
    flow->cap_level = cap * penalty;
    flow->work = bytes * penalty / size_table_at(&config->bandwidth_factor, bytes, 1);
    flow->on_end = on_end;
    flow->subject = subject;
    flow_start(flow, network_delay(network, route, bytes));
}
