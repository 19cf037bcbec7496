/* What like hosts have in common: a <host>, or all those of a <cluster>. */
#pragma once

#include "base/size_table.h"
#include "platform/profile.h"

/* The costs that a host's properties may override. */
enum overhead { OVERHEAD_SEND, OVERHEAD_ISEND, OVERHEAD_RECEIVE, OVERHEAD_KINDS };

struct property {
    const char *id, *value;
    const struct property *next; /* an earlier one */
};

/* Power is `idle` without load. Under load it goes linearly from `least` to `full`. */
struct wattage {
    double idle, least, full;
};

struct disk {
    const char *id;
    double read_bandwidth, write_bandwidth;
    int host, number;
};

/* A disk as one kind of host sees it. It may be another host's. */
struct mount {
    const char *path;
    const struct disk *disk;
    const struct mount *next; /* an earlier one */
    bool is_local;
};

struct host_kind {
    double speed; /* of a core, in the power state that it starts in */
    int cores, pstate, pstates;
    const struct size_table *overheads[OVERHEAD_KINDS]; /* null where no property sets one */
    const double *speeds;                               /* by power state */
    const struct wattage *wattages;                     /* likewise; null if none are given */
    double watts_off;
    const struct time_profile *profiles[PROFILE_SPEED + 1]; /* null where nothing changes */
    const struct property *properties;
    const struct mount *mounts;
};
