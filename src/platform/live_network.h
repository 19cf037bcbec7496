/* Transfers whose terms can change while they are under way: those that cross a link with a profile
 * or a wattage, and all those of model IB. Each has a path of its own, which is made anew at every
 * change. A platform without any of this has no live network, and pays nothing. */
#pragma once

#include "platform/paths.h"

/* The hosts of a transfer, and whatever its sender wants to know it by. */
struct parties {
    int source, target;
    int sender, receiver;
};

/* A link is off, and these transfers need it. It must end the run. */
struct outage {
    uint32_t link;
    double since;
    VECTOR(struct parties) lost;
};

struct live_network *
live_network_create(struct paths *paths,
                    void (*on_outage)(void *subject, const struct outage *outage), void *subject);
void live_network_destroy(struct live_network *live);

/* As network_transfer(), where `path` is that of the hosts in the platform as declared. */
void live_transfer(struct live_network *live, struct path *path, struct parties parties,
                   double bytes, double head_start, void (*on_end)(void *subject), void *subject);
/* Likewise for network_delay(). */
double live_delay(struct live_network *live, const struct path *path, struct parties parties,
                  double bytes);

/* For a link that has traits. The value is as in a profile. */
void live_change_link(struct live_network *live, uint32_t number, enum profile_kind kind,
                      double value);
/* Since date 0, counting the transfers that have ended. */
double live_link_joules(const struct live_network *live, uint32_t number);
