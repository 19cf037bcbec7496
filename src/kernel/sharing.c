#include "kernel/sharing.h"

#include "kernel/convoy.h"
#include "kernel/water_level.h"

#include <string.h>

static void pace(struct flow *flow)
{
    struct sim *sim = flow->sharing->sim;
    flow->is_queued = false;
    if (flow->in_convoy || flow->level == flow->paced_level)
        return;
    double end = sim->now + flow_work_left(flow) / flow->level;
    flow->paced_level = flow->level;
    event_schedule(&sim->events, &flow->event, end);
}

static void solve(struct deferred *deferred)
{
    struct sharing *sharing = CONTAINER_OF(deferred, struct sharing, solve);
    for (size_t next = 0; next < sharing->unbalanced.count; next++) {
        struct link *link = sharing->unbalanced.items[next];
        if (link_is_unbalanced(link))
            link_rebalance(sharing, link);
        link->is_queued = false;
    }
    sharing->unbalanced.count = 0;
    vector_each (flow, &sharing->unpaced)
        pace(*flow);
    sharing->unpaced.count = 0;
}

void sharing_init(struct sharing *sharing, struct sim *sim, size_t link_count, double tolerance)
{
    *sharing = (struct sharing){
        .sim = sim,
        .links = memory_map(link_count * sizeof(struct link), PAGES_SPARSE),
        .link_count = link_count,
        .tolerance = tolerance,
        .solve.run = solve,
    };
}

void sharing_destroy(struct sharing *sharing)
{
    vector_each (convoy, &sharing->convoys)
        convoy_destroy(*convoy);
    vector_free(&sharing->convoys);
    vector_free(&sharing->unbalanced);
    vector_free(&sharing->unpaced);
    vector_free(&sharing->demands);
    arena_destroy(&sharing->flows);
    arena_destroy(&sharing->lists);
    memory_unmap(sharing->links, sharing->link_count * sizeof(struct link));
}

void link_make_room(struct sharing *sharing, struct link *link)
{
    enum { FIRST_ROOM = 4 };
    uint32_t kept = 0;
    for (uint32_t i = 0; i < link->listed; i++)
        if (!link_user_is_stale(&link->users[i]))
            link->users[kept++] = link->users[i];
    link->listed = kept;
    if (2 * kept < link->room)
        return;

    uint32_t room = link->room ? 2 * link->room : FIRST_ROOM;
    struct link_user *users = arena_allocate(&sharing->lists, room * sizeof *users);
    if (link->room) {
        memcpy(users, link->users, kept * sizeof *users);
        arena_free(&sharing->lists, link->users, link->room * sizeof *users);
    }
    link->users = users;
    link->room = room;
}

static inline void link_reset(struct link *link)
{
    link->excess = -link->capacity;
    link->slack = link->capacity * ROUNDING_SLACK;
    link->level = INFINITY;
    link->listed = 0;
    link->solves = 0;
}

struct flow *flow_create(struct sharing *sharing, size_t max_crossings)
{
    struct flow *flow = arena_allocate(&sharing->flows, sizeof *flow);
    flow->sharing = sharing;
    flow->paced_level = 0;
    flow->crossing_count = 0;
    flow->crossing_room = (uint16_t)max_crossings;
    flow->crossings =
        max_crossings <= FLOW_INLINE_CROSSINGS
            ? flow->inline_crossings
            : arena_allocate(&sharing->lists, max_crossings * sizeof(struct crossing));
    return flow;
}

float flow_cross(struct flow *flow, uint32_t link_number, double capacity, float weight)
{
    struct link *link = &flow->sharing->links[link_number];
    if (UNLIKELY(link->capacity == 0)) {
        link->capacity = capacity;
        link_reset(link);
    }
    if (link->crossing < flow->crossing_count &&
        flow->crossings[link->crossing].link == link_number)
        return flow->crossings[link->crossing].weight += weight;
    link->crossing = flow->crossing_count++;
    flow->crossings[link->crossing] = (struct crossing){link_number, weight};
    return weight;
}

static void end_flow(struct event *event)
{
    flow_finish(CONTAINER_OF(event, struct flow, event));
}

static void join_links(struct event *event)
{
    struct flow *flow = CONTAINER_OF(event, struct flow, event);
    struct sharing *sharing = flow->sharing;
    flow->event.fire = end_flow;
    flow->level = flow_limit(flow, NULL, &flow->bottleneck);
    double rate = flow->level * flow->inverse_penalty;
    each_crossing (crossing, flow) {
        struct link *link = &sharing->links[crossing->link];
        link->flows++;
        link_list_user(link, flow, crossing->weight);
        link_add_load(sharing, link, crossing->weight * rate);
    }
    flow_needs_pacing(flow);
    sim_defer(sharing->sim, &sharing->solve);
}

void flow_start(struct flow *flow, double delay)
{
    struct sim *sim = flow->sharing->sim;
    flow->event.fire = join_links;
    if (delay > 0)
        event_schedule(&sim->events, &flow->event, sim->now + delay);
    else
        join_links(&flow->event);
}

void flow_finish(struct flow *flow)
{
    struct sharing *sharing = flow->sharing;
    double rate = flow->level * flow->inverse_penalty;
    flow->generation++;
    each_crossing (crossing, flow) {
        struct link *link = &sharing->links[crossing->link];
        if (--link->flows == 0)
            link_reset(link);
        else
            link_add_load(sharing, link, -crossing->weight * rate);
    }
    if (sharing->unbalanced.count > 0)
        sim_defer(sharing->sim, &sharing->solve);

    flow->on_end(flow->subject);
    if (flow->crossings != flow->inline_crossings)
        arena_free(&sharing->lists, flow->crossings, flow->crossing_room * sizeof(struct crossing));
    arena_free(&sharing->flows, flow, sizeof *flow);
}
