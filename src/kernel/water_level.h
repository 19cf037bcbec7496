/* The solver's one step: find the level at which a single link is full, the others being as they
 * are. Repeating it on unbalanced links reaches the max-min solution in any order: the lowest
 * bottleneck is right after one round, the next after two, and so on. */
#pragma once

#include "kernel/flow.h"

/* Of a link's capacity: the least slack, which absorbs the rounding of its running load. */
#define ROUNDING_SLACK 1e-11

/* What one flow asks of the link being solved: `weight` for each unit of level, up to `limit`. */
struct demand {
    double weight, limit;
    struct link *limiter; /* where that limit comes from; null for the flow's cap */
};

/* The lowest of the flow's cap level and of its links' levels, leaving out `skipped`. */
static inline double flow_limit(const struct flow *flow, const struct link *skipped,
                                struct link **limiter)
{
    struct link *links = flow->path->sharing->links;
    struct link *lowest = NULL;
    double limit = flow->path->cap_level;
    each_crossing (crossing, flow) {
        struct link *link = &links[crossing->link];
        if (link->level < limit && link != skipped) {
            limit = link->level;
            lowest = link;
        }
    }
    *limiter = lowest;
    return limit;
}

void link_rebalance(struct sharing *sharing, struct link *link);
