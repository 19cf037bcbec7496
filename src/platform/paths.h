/* The network's paths between a platform's hosts.
 *
 * Routes are computed when they are needed. Most programs talk to the same few peers again and
 * again, so a table of bounded size keeps the paths that were asked for twice in a short while. */
#pragma once

#include "kernel/network.h"
#include "platform/routing.h"

struct known_path {
    uint64_t hosts;    /* 0 in an unused entry */
    struct path *path; /* null until it is asked for again */
};

struct paths {
    struct routing routing;
    struct network *network;
    struct known_path *known;
    unsigned set_bits, next_victim;
    struct route route, back_route;
};

/* `talkers` is the number of hosts in use, which sizes the table. */
void paths_init(struct paths *paths, const struct platform *platform, struct network *network,
                int talkers);
/* The paths themselves go with the network. */
void paths_destroy(struct paths *paths);

/* Fills `route`, and `back_route` if there is cross-traffic. False as below. */
bool paths_route(struct paths *paths, int source, int target);
/* A new reference, or null if nothing joins the two hosts: `routing.problem` then says why. */
struct path *paths_find(struct paths *paths, int source, int target);
