#include "platform/infiniband.h"

struct ib_host {
    int number;
    int sending, receiving, senders; /* flows, flows, and the distinct hosts of the latter */
    struct list_node *leaving, *arriving;
    bool is_stale_source, is_stale_target;
};

static uint64_t pair_of(const struct ib_flow *flow)
{
    return (uint64_t)flow->source->number << 32 | (uint32_t)flow->target->number;
}

/* The map's pointers are counts. */
static intptr_t flows_of_pair(const struct infiniband *ib, const struct ib_flow *flow)
{
    return (intptr_t)map_get(&ib->flows_by_pair, pair_of(flow));
}

static void update_source(struct infiniband *ib, struct ib_host *source)
{
    bool has_crowded_target = false;
    for (struct list_node *node = source->leaving; node; node = list_next(source->leaving, node))
        has_crowded_target |= CONTAINER_OF(node, struct ib_flow, leaving)->target->receiving > 2;
    double outgoing = source->sending == 1 ? 1
                                           : source->sending * ib->factors->sending *
                                                 (has_crowded_target ? ib->factors->crowding : 1);
    for (struct list_node *node = source->leaving; node; node = list_next(source->leaving, node)) {
        struct ib_flow *flow = CONTAINER_OF(node, struct ib_flow, leaving);
        double incoming =
            flow->target->receiving == 1
                ? 1
                : ib->factors->receiving * (double)flows_of_pair(ib, flow) * flow->target->senders;
        if (flow->penalty != max_double(incoming, outgoing)) {
            flow->penalty = max_double(incoming, outgoing);
            ib->on_change(flow);
        }
    }
    source->is_stale_source = false;
}

static void mark_source(struct infiniband *ib, struct ib_host *source)
{
    if (!source->is_stale_source)
        vector_push(&ib->stale_sources, source);
    source->is_stale_source = true;
}

static void update(struct deferred *deferred)
{
    struct infiniband *ib = CONTAINER_OF(deferred, struct infiniband, update);
    while (ib->stale_targets.count > 0) {
        struct ib_host *target = vector_pop(&ib->stale_targets);
        for (struct list_node *node = target->arriving; node;
             node = list_next(target->arriving, node))
            mark_source(ib, CONTAINER_OF(node, struct ib_flow, arriving)->source);
        target->is_stale_target = false;
    }
    while (ib->stale_sources.count > 0)
        update_source(ib, vector_pop(&ib->stale_sources));
}

/* `step` is 1 or -1. */
static void count(struct infiniband *ib, const struct ib_flow *flow, int step)
{
    intptr_t before = flows_of_pair(ib, flow);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    map_set(&ib->flows_by_pair, pair_of(flow), (void *)(before + step));
    flow->source->sending += step;
    flow->target->receiving += step;
    flow->target->senders += (before + step > 0) - (before > 0);
    mark_source(ib, flow->source);
    if (!flow->target->is_stale_target)
        vector_push(&ib->stale_targets, flow->target);
    flow->target->is_stale_target = true;
    sim_defer(ib->sim, &ib->update);
}

static struct ib_host *host_of(struct infiniband *ib, int number)
{
    struct ib_host *host = map_get(&ib->hosts, (uint64_t)number);
    if (!host) {
        host = memory_duplicate(&(struct ib_host){number}, sizeof *host);
        map_set(&ib->hosts, (uint64_t)number, host);
        vector_push(&ib->all_hosts, host);
    }
    return host;
}

void infiniband_add(struct infiniband *ib, struct ib_flow *flow, int source, int target)
{
    *flow = (struct ib_flow){
        .source = host_of(ib, source), .target = host_of(ib, target), .penalty = 1};
    list_append(&flow->source->leaving, &flow->leaving);
    list_append(&flow->target->arriving, &flow->arriving);
    count(ib, flow, 1);
}

void infiniband_remove(struct infiniband *ib, struct ib_flow *flow)
{
    list_remove(&flow->source->leaving, &flow->leaving);
    list_remove(&flow->target->arriving, &flow->arriving);
    count(ib, flow, -1);
}

void infiniband_init(struct infiniband *ib, struct sim *sim, const struct ib_factors *factors,
                     void (*on_change)(struct ib_flow *flow))
{
    *ib = (struct infiniband){sim, factors, on_change, .update.run = update};
}

void infiniband_destroy(struct infiniband *ib)
{
    vector_each (host, &ib->all_hosts)
        memory_free(*host);
    vector_free(&ib->all_hosts);
    vector_free(&ib->stale_sources);
    vector_free(&ib->stale_targets);
    map_destroy(&ib->hosts);
    map_destroy(&ib->flows_by_pair);
}
