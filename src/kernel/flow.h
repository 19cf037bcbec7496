/* The state of bandwidth sharing, private to the kernel.
 *
 * Shares are the weighted max-min solution, kept as water levels. A full link has a level, and any
 * other an infinite one. A flow's level is the lowest of its cap's and its links', and its rate is
 * its level over its penalty. The solution is the one state in which no link is over its capacity
 * and each link that has a level is full. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "kernel/workshare.h"

#include <math.h>

/* Flows leave a link without searching its list: their entries merely go stale. */
struct link_user {
    struct flow *flow;
    uint32_t generation; /* the flow's, while this entry is valid */
    float weight;
};

/* All zeros until a flow first needs it. */
struct link {
    double excess; /* load minus capacity */
    double slack;  /* the excess, either way, that is within the solver's tolerance */
    double level, capacity;
    struct link_user *users; /* all its flows, but for those of its own convoy */
    struct convoy *convoy;
    uint32_t listed, room; /* entries in `users` */
    uint32_t flows;
    uint16_t crossing; /* a hint of its position in the path being built */
    uint8_t solves;    /* since it was last empty; stops counting early */
    bool is_queued;
};

/* One link of a path. A rate of 1 puts `weight` on it. */
struct crossing {
    uint32_t link;
    float weight;
};

/* What the flows between two hosts have in common. It does not change once it is in use. */
struct path {
    struct sharing *sharing;
    double cap_level, penalty, latency;
    uint32_t references;
    uint16_t length, room;
    bool is_loopback;
    struct crossing crossings[];
};

struct flow {
    struct event event; /* the end of its delay, then its end. A convoy or a bundle uses `node` */
    struct path *path;
    double level, inverse_penalty;
    /* The work left, in levels times seconds, if `paced_level` is 0. Otherwise its end is scheduled
     * for that level, and tells the work left. */
    double work, paced_level;
    struct link *bottleneck; /* null when its cap holds it */
    void (*on_end)(void *subject);
    void *subject;
    uint32_t generation; /* outlives the flow: its arena hands the memory only to other flows */
    bool in_convoy, is_queued;
};

struct sharing {
    struct sim *sim;
    struct link *links;
    size_t link_count;
    double tolerance;
    struct deferred solve;
    VECTOR(struct link *) unbalanced;
    struct heap postponed;         /* unbalanced too, by level */
    VECTOR(struct flow *) unpaced; /* their level has moved since their end was scheduled */
    VECTOR(struct demand) demands;
    VECTOR(struct convoy *) convoys;
    struct map bundles; /* by path */
    struct arena flows, lists;
    uint64_t flow_visits; /* the solver's work so far */
};

#define each_crossing(crossing, flow)                                                              \
    for (const struct crossing *(crossing) = (flow)->path->crossings,                              \
                               *end_ = (crossing) + (flow)->path->length;                          \
         (crossing) < end_; (crossing)++)

static inline bool link_is_unbalanced(const struct link *link)
{
    return link->excess > link->slack || (link->excess < -link->slack && link->level < INFINITY);
}

static inline void link_add_load(struct sharing *sharing, struct link *link, double load)
{
    link->excess += load;
    if (link_is_unbalanced(link) && !link->is_queued) {
        link->is_queued = true;
        vector_push(&sharing->unbalanced, link);
    }
}

static inline void flow_needs_pacing(struct flow *flow)
{
    if (!flow->is_queued) {
        flow->is_queued = true;
        vector_push(&flow->path->sharing->unpaced, flow);
    }
}

/* Changes what the flow weighs on its links, but for `skipped`. */
static inline void flow_set_level(struct flow *flow, double level, const struct link *skipped)
{
    struct sharing *sharing = flow->path->sharing;
    struct link *links = sharing->links;
    double rate_change = (level - flow->level) * flow->inverse_penalty;
    flow->level = level;
    each_crossing (crossing, flow) {
        struct link *link = &links[crossing->link];
        if (link != skipped)
            link_add_load(sharing, link, crossing->weight * rate_change);
    }
}

static inline double flow_work_left(const struct flow *flow)
{
    if (flow->paced_level == 0)
        return flow->work;
    return (flow->event.date - flow->path->sharing->sim->now) * flow->paced_level;
}

void link_make_room(struct sharing *sharing, struct link *link);

static inline void link_list_user(struct link *link, struct flow *flow, float weight)
{
    if (UNLIKELY(link->listed == link->room))
        link_make_room(flow->path->sharing, link);
    link->users[link->listed++] = (struct link_user){flow, flow->generation, weight};
}

static inline bool link_user_is_stale(const struct link_user *user)
{
    return user->generation != user->flow->generation;
}
