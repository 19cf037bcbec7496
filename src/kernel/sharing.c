#include "kernel/sharing.h"

#include "kernel/bundle.h"
#include "kernel/convoy.h"
#include "kernel/water_level.h"

#include <string.h>

static void pace(struct flow *flow)
{
    struct sim *sim = flow->path->sharing->sim;
    flow->is_queued = false;
    if (flow->in_convoy || flow->level == flow->paced_level)
        return;
    double end = sim->now + flow_work_left(flow) / flow->level;
    flow->paced_level = flow->level;
    event_schedule(&sim->events, &flow->event, end);
}

static inline void rebalance(struct sharing *sharing, struct link *link)
{
    if (link_is_unbalanced(link))
        link_rebalance(sharing, link);
    link->is_queued = false;
}

struct postponed_link {
    struct heap_node node;
    struct link *link;
};

/* A link's level depends on those that are lower, so a link that is dear to solve waits for
 * them. */
static void rebalance_or_postpone(struct sharing *sharing, struct link *link)
{
    enum { DEAR_USERS = 16 };
    if (LIKELY(link->listed < DEAR_USERS || link->level == INFINITY)) {
        rebalance(sharing, link);
        return;
    }
    struct postponed_link *postponed = arena_allocate(&sharing->lists, sizeof *postponed);
    postponed->link = link;
    heap_insert(&sharing->postponed, &postponed->node, link->level);
}

static void solve(struct deferred *deferred)
{
    struct sharing *sharing = CONTAINER_OF(deferred, struct sharing, solve);
    for (;;) {
        for (size_t next = 0; next < sharing->unbalanced.count; next++)
            rebalance_or_postpone(sharing, sharing->unbalanced.items[next]);
        sharing->unbalanced.count = 0;
        if (heap_size(&sharing->postponed) == 0)
            break;
        struct postponed_link *lowest =
            CONTAINER_OF(heap_first(&sharing->postponed).node, struct postponed_link, node);
        heap_remove(&sharing->postponed, &lowest->node);
        rebalance(sharing, lowest->link);
        arena_free(&sharing->lists, lowest, sizeof *lowest);
    }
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
    bundles_destroy(sharing);
    vector_free(&sharing->unbalanced);
    heap_destroy(&sharing->postponed);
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

static size_t path_bytes(size_t room)
{
    return sizeof(struct path) + room * sizeof(struct crossing);
}

struct path *path_create(struct sharing *sharing, size_t max_links)
{
    struct path *path = arena_allocate(&sharing->lists, path_bytes(max_links));
    *path = (struct path){sharing, .references = 1, .room = (uint16_t)max_links};
    return path;
}

float path_cross(struct path *path, uint32_t link_number, double capacity, float weight)
{
    struct link *link = &path->sharing->links[link_number];
    if (UNLIKELY(link->capacity == 0)) {
        link->capacity = capacity;
        link_reset(link);
    }
    uint16_t position = link->crossing;
    if (position < path->length && UNLIKELY(path->crossings[position].link == link_number))
        return path->crossings[position].weight += weight;
    position = path->length++;
    link->crossing = position;
    path->crossings[position] = (struct crossing){link_number, weight};
    return weight;
}

inline void path_unref(struct path *path)
{
    if (--path->references == 0)
        arena_free(&path->sharing->lists, path, path_bytes(path->room));
}

static void end_flow(struct event *event)
{
    flow_finish(CONTAINER_OF(event, struct flow, event));
}

inline struct flow *flow_create(struct path *path, void (*on_end)(void *subject), void *subject)
{
    struct flow *flow = arena_allocate(&path->sharing->flows, sizeof *flow);
    path->references++;
    flow->path = path;
    flow->paced_level = 0;
    flow->on_end = on_end;
    flow->subject = subject;
    return flow;
}

inline void flow_join_links(struct flow *flow)
{
    struct sharing *sharing = flow->path->sharing;
    struct link *links = sharing->links;
    flow->event.fire = end_flow;
    flow->level = flow_limit(flow, NULL, &flow->bottleneck);
    double rate = flow->level * flow->inverse_penalty;
    each_crossing (crossing, flow) {
        struct link *link = &links[crossing->link];
        link->flows++;
        link_list_user(link, flow, crossing->weight);
        link_add_load(sharing, link, crossing->weight * rate);
    }
    flow_needs_pacing(flow);
    sim_defer(sharing->sim, &sharing->solve);
}

static void end_delay(struct event *event)
{
    struct flow *flow = CONTAINER_OF(event, struct flow, event);
    if (UNLIKELY(flow->path->references > BUNDLE_MIN_FLOWS))
        bundle_add(flow);
    else
        flow_join_links(flow);
}

inline struct flow *flow_start(struct path *path, double delay, double work,
                               void (*on_end)(void *subject), void *subject)
{
    struct sim *sim = path->sharing->sim;
    struct flow *flow = flow_create(path, on_end, subject);
    flow->event.fire = end_delay;
    flow->inverse_penalty = 1 / path->penalty;
    flow->work = work * path->penalty;
    if (delay > 0)
        event_schedule(&sim->events, &flow->event, sim->now + delay);
    else
        end_delay(&flow->event);
    return flow;
}

static inline void leave_links(struct flow *flow)
{
    struct sharing *sharing = flow->path->sharing;
    struct link *links = sharing->links;
    double rate = flow->level * flow->inverse_penalty;
    flow->generation++;
    each_crossing (crossing, flow) {
        struct link *link = &links[crossing->link];
        if (--link->flows == 0)
            link_reset(link);
        else
            link_add_load(sharing, link, -crossing->weight * rate);
    }
    if (sharing->unbalanced.count > 0)
        sim_defer(sharing->sim, &sharing->solve);
}

double flow_suspend(struct flow *flow)
{
    if (flow->in_convoy)
        convoy_release(flow);
    double work = max_double(flow_work_left(flow), 0);
    event_cancel(&flow->path->sharing->sim->events, &flow->event);
    flow->paced_level = 0;
    leave_links(flow);
    return work;
}

double flow_pause(struct flow *flow)
{
    if (flow->event.fire != end_delay)
        flow->work = flow_suspend(flow);
    return flow->work * flow->inverse_penalty;
}

void flow_resume(struct flow *flow, struct path *path)
{
    flow->work *= flow->inverse_penalty * path->penalty;
    flow->inverse_penalty = 1 / path->penalty;
    path_unref(flow->path);
    flow->path = path;
    if (flow->event.fire != end_delay)
        flow_join_links(flow);
}

void sharing_set_capacity(struct sharing *sharing, uint32_t link, double capacity)
{
    sharing->links[link].capacity = capacity;
    link_reset(&sharing->links[link]);
}

inline void flow_conclude(struct flow *flow)
{
    struct sharing *sharing = flow->path->sharing;
    flow->on_end(flow->subject);
    path_unref(flow->path);
    arena_free(&sharing->flows, flow, sizeof *flow);
}

void flow_finish(struct flow *flow)
{
    __builtin_prefetch(flow->subject, 1);
    leave_links(flow);
    flow_conclude(flow);
}
