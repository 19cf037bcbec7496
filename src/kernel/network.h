/* The network model: turns a route and a size into a flow. docs/model.md has the formulas. */
#pragma once

#include "base/config.h"
#include "kernel/route.h"
#include "kernel/sharing.h"

struct network {
    struct sharing sharing;
    const struct config *config;
};

void network_init(struct network *network, struct sim *sim, size_t link_count,
                  const struct config *config);
void network_destroy(struct network *network);

/* A new reference to the path of a route. The route `back` carries the
 * cross-traffic, and is empty when there is none. Neither route is kept. */
struct path *network_path(struct network *network, const struct route *route,
                          const struct route *back);

/* The time for which a transfer of `bytes` waits before it uses any bandwidth. */
double network_delay(const struct network *network, const struct path *path, double bytes);
/* Calls on_end(subject) once `bytes` have crossed the path. They set out `head_start` seconds
 * ago. */
void network_transfer(struct network *network, struct path *path, double bytes, double head_start,
                      void (*on_end)(void *subject), void *subject);
