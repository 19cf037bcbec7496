/* The contention of network model IB: a transfer's cap is divided by a penalty that depends on how
 * many others leave its source and reach its target. All the changes of a date share one pass. */
#pragma once

#include "base/config.h"
#include "base/map.h"
#include "kernel/sim.h"

/* Lives inside a transfer between two hosts. */
struct ib_flow {
    struct list_node leaving, arriving;
    struct ib_host *source, *target;
    double penalty;
};

struct infiniband {
    struct sim *sim;
    const struct ib_factors *factors;
    void (*on_change)(struct ib_flow *flow); /* of its penalty */
    struct map hosts, flows_by_pair;
    VECTOR(struct ib_host *) all_hosts, stale_sources, stale_targets;
    struct deferred update;
};

void infiniband_init(struct infiniband *ib, struct sim *sim, const struct ib_factors *factors,
                     void (*on_change)(struct ib_flow *flow));
void infiniband_destroy(struct infiniband *ib);

/* The flow starts with a penalty of 1. */
void infiniband_add(struct infiniband *ib, struct ib_flow *flow, int source, int target);
void infiniband_remove(struct infiniband *ib, struct ib_flow *flow);
