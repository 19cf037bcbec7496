/* The platform used when none is given: just enough hosts, on a non-blocking switch. */
#pragma once

#include "platform/changes.h"
#include "platform/placement.h"

struct builtin_platform {
    const char *bandwidth, *latency; /* of a host's cable, with units; null for the usual */
    double speed;                    /* of a core */
    int ranks;                       /* 0 for one per slot of the hostfile, or else for one */
    struct hostfile *hostfile;       /* may be null; its entries get their hosts */
    struct changes *changes;
    int spare_ranks; /* that may come later, and need a core each too */
};

/* Fills an initialised platform, and places the ranks on it. Without a hostfile each rank has a
 * host. With one, the hosts are those that it names, each with a core for every rank. */
bool platform_make_builtin(struct platform *platform, placement *hosts,
                           const struct builtin_platform *wanted, struct diag *diag);
