/* Flows on links: who joins, who leaves, and when each will end. flow.h explains the state.
 *
 * Joining or leaving only queues the links that it unbalances. Once every actor of the date has
 * run, one pass rebalances them, and spreads only through flows whose level really moved. */
#pragma once

#include "kernel/flow.h"

/* `tolerance` is the relative error allowed on the rates that a link sets. */
void sharing_init(struct sharing *sharing, struct sim *sim, size_t link_count, double tolerance);
void sharing_destroy(struct sharing *sharing);

/* A path over no link yet, with room for `max_links` of them, and one reference. */
struct path *path_create(struct sharing *sharing, size_t max_links);
/* Adds weight on a link, whose capacity counts only the first time. Returns the path's whole
 * weight there. */
float path_cross(struct path *path, uint32_t link, double capacity, float weight);
void path_unref(struct path *path);

/* After `delay` a flow joins the links of a finished path. Calls on_end(subject) once it has done
 * its work, which is in bytes. */
struct flow *flow_start(struct path *path, double delay, double work, void (*on_end)(void *subject),
                        void *subject);

/* For a flow that is alone on its path, and so in no bundle. Pausing returns the bytes left. It
 * must be resumed at once, on a new path whose reference it takes over. */
double flow_pause(struct flow *flow);
void flow_resume(struct flow *flow, struct path *path);
/* For a link whose flows are all paused. */
void sharing_set_capacity(struct sharing *sharing, uint32_t link, double capacity);

/* The steps of a flow's life, for convoys and bundles. Joining needs its penalty and its work. */
struct flow *flow_create(struct path *path, void (*on_end)(void *subject), void *subject);
void flow_join_links(struct flow *flow);
/* Takes it off its links until it joins them again, at this same date. Returns the work left. */
double flow_suspend(struct flow *flow);
/* Takes it off its links, then concludes. */
void flow_finish(struct flow *flow);
/* Calls on_end, and frees it. */
void flow_conclude(struct flow *flow);
