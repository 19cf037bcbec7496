/* Flows on links: who joins, who leaves, and when each will end. flow.h explains the state.
 *
 * Joining or leaving only queues the links that it unbalances. Once every actor of the date has
 * run, one pass rebalances them, and spreads only through flows whose level really moved. */
#pragma once

#include "kernel/flow.h"

/* `tolerance` is the relative error allowed on the rates that a link sets. */
void sharing_init(struct sharing *sharing, struct sim *sim, size_t link_count, double tolerance);
void sharing_destroy(struct sharing *sharing);

/* A flow on no link yet, with room for `max_crossings` of them. */
struct flow *flow_create(struct sharing *sharing, size_t max_crossings);
/* Adds weight on a link, whose capacity must always be given the same. Returns the flow's whole
 * weight there. */
float flow_cross(struct flow *flow, uint32_t link, double capacity, float weight);
/* After `delay` the flow joins its links. It needs its cap, penalty, work and on_end by now. */
void flow_start(struct flow *flow, double delay);
/* Takes the flow off its links, frees it and calls on_end. */
void flow_finish(struct flow *flow);
