/* The network model: turns a route and a size into a flow. docs/model.md has the formulas. */
#pragma once

#include "base/config.h"
#include "kernel/route.h"
#include "kernel/sharing.h"
#include "kernel/watcher.h"

/* Of a flow's rate, which loads its way back. */
#define CROSS_TRAFFIC_SHARE 0.05
/* The weight of a flow on a link that it crosses. Counted in twentieths, weights are exact. */
#define FORWARD_WEIGHT ((float)(1 / CROSS_TRAFFIC_SHARE))

struct network {
    struct sharing sharing;
    const struct config *config;
    struct sim_watcher *watcher; /* usually null */
};

void network_init(struct network *network, struct sim *sim, size_t link_count,
                  const struct config *config);
void network_destroy(struct network *network);

/* A new reference to the path of a route. The route `back` carries the
 * cross-traffic, and is empty when there is none. Neither route is kept. */
struct path *network_path(struct network *network, const struct route *route,
                          const struct route *back);

/* A rate, lowered to what the TCP window allows. */
static inline double network_window_cap(const struct config *config, double latency, double rate)
{
    return config->tcp_window > 0 && 2 * latency * rate > config->tcp_window
               ? config->tcp_window / (2 * latency)
               : rate;
}

/* For a link whose flows are all paused. */
void network_set_bandwidth(struct network *network, uint32_t link, double bandwidth);

/* The bytes for which a transfer of `bytes` is charged on its links. */
double network_work(const struct network *network, const struct path *path, double bytes);
/* The time for which a transfer of `bytes` waits before it uses any bandwidth. */
double network_delay(const struct network *network, const struct path *path, double bytes);
/* Calls on_end(subject) once `bytes` have crossed the path. They set out `head_start` seconds
 * ago. */
struct flow *network_transfer(struct network *network, struct path *path, double bytes,
                              double head_start, void (*on_end)(void *subject), void *subject);
