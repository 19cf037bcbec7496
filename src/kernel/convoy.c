#include "kernel/convoy.h"

#include "kernel/sharing.h"

#define CEILING_OVER_LEVEL 1.5
#define CEILING_OVER_FLOOR 3.0

/* Flows that start and end together have their link solved once or twice, and gain nothing. */
enum { MIN_SOLVES = 3 };

static struct flow *flow_of(struct heap_node *job)
{
    return CONTAINER_OF(job, struct flow, event.node);
}

/* Books the flow at its true level again, and returns its weight on the convoy's link. */
static float leave(struct convoy *convoy, struct flow *flow)
{
    float weight = 0;
    each_crossing (crossing, flow)
        if (&flow->path->sharing->links[crossing->link] == convoy->link)
            weight = crossing->weight;
    convoy->weight -= weight * flow->inverse_penalty;
    flow->in_convoy = false;
    flow_set_level(flow, convoy->members.rate, convoy->link);
    return weight;
}

static void finish_member(struct workshare *members, struct heap_node *job)
{
    leave(CONTAINER_OF(members, struct convoy, members), flow_of(job));
    flow_finish(flow_of(job));
}

void convoy_release(struct flow *flow)
{
    struct convoy *convoy = flow->bottleneck->convoy;
    flow->work = workshare_remove(&convoy->members, &flow->event.node);
    link_list_user(convoy->link, flow, leave(convoy, flow));
    flow_needs_pacing(flow);
}

bool convoy_follow_level(struct convoy *convoy)
{
    double level = convoy->link->level;
    if (level < convoy->ceiling && level * CEILING_OVER_FLOOR > convoy->ceiling) {
        workshare_set_rate(&convoy->members, level);
        return true;
    }
    while (workshare_jobs(&convoy->members) > 0)
        convoy_release(flow_of(vector_last(&convoy->members.jobs.entries).node));
    return false;
}

static bool can_join(const struct convoy *convoy, const struct flow *flow)
{
    if (flow->bottleneck != convoy->link || flow->path->cap_level < convoy->ceiling)
        return false;
    double booking = (convoy->ceiling - flow->level) * flow->inverse_penalty;
    each_crossing (crossing, flow) {
        const struct link *link = &flow->path->sharing->links[crossing->link];
        if (link != convoy->link &&
            (link->level < INFINITY || link->excess + crossing->weight * booking > 0))
            return false;
    }
    return true;
}

static void join(struct convoy *convoy, const struct link_user *user)
{
    struct flow *flow = user->flow;
    double work = flow_work_left(flow);
    event_cancel(&flow->path->sharing->sim->events, &flow->event);
    flow->paced_level = 0;
    flow->in_convoy = true;
    flow_set_level(flow, convoy->ceiling, convoy->link);
    convoy->weight += user->weight * flow->inverse_penalty;
    workshare_add(&convoy->members, &flow->event.node, work);
}

static void form(struct sharing *sharing, struct link *link)
{
    if (!link->convoy) {
        link->convoy = memory_allocate(sizeof *link->convoy);
        link->convoy->link = link;
        workshare_init(&link->convoy->members, sharing->sim, finish_member);
        vector_push(&sharing->convoys, link->convoy);
    }
    link->convoy->weight = 0;
    link->convoy->ceiling = link->level * CEILING_OVER_LEVEL;
    workshare_set_rate(&link->convoy->members, link->level);
}

void convoy_recruit(struct sharing *sharing, struct link *link)
{
    link->solves += link->solves < MIN_SOLVES;
    if (link->solves < MIN_SOLVES || link->level == INFINITY)
        return;
    if (!link_has_convoy(link))
        form(sharing, link);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < link->listed; i++) {
        if (can_join(link->convoy, link->users[i].flow))
            join(link->convoy, &link->users[i]);
        else
            link->users[kept++] = link->users[i];
    }
    link->listed = kept;
}

void convoy_destroy(struct convoy *convoy)
{
    workshare_destroy(&convoy->members);
    memory_free(convoy);
}
