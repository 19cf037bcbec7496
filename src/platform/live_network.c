#include "platform/live_network.h"

#include "platform/infiniband.h"

/* Stands for a bandwidth of 0, which the solver cannot take. */
#define STALLED_BANDWIDTH 1e-12

struct live_link {
    struct link_kind kind;
    struct list_node *watches;
    bool is_off;
    double off_since, seconds_off;
    double seconds_full; /* that its traffic so far would have taken at full rate */
};

/* One crossing of a live link by a transfer. */
struct watch {
    struct list_node node;
    struct live_transfer *transfer;
    struct live_link *link;
    bool is_forward;
};

struct live_transfer {
    struct list_node node;
    struct live_network *live;
    struct flow *flow;
    struct parties parties;
    struct route route, back; /* their live hops point to kinds that change */
    double first_bandwidth, lone_rate;
    double unmetered; /* work that was left when its links were last told */
    struct ib_flow ib;
    bool is_paused;
    void (*on_end)(void *subject);
    void *subject;
    size_t watch_count;
    struct watch watches[];
};

struct live_network {
    struct paths *paths;
    const struct config *config;
    struct live_link *links; /* in the order of the platform's traits */
    struct map links_by_number;
    struct list_node *transfers;
    struct infiniband ib;
    void (*on_outage)(void *subject, const struct outage *outage);
    void *subject;
};

#define each_watch(watch, link)                                                                    \
    for (struct watch * (watch) = (struct watch *)(link)->watches; (watch);                        \
         (watch) = (struct watch *)list_next((link)->watches, &(watch)->node))

static double now(const struct live_network *live)
{
    return live->paths->network->sharing.sim->now;
}

static double lowest_bandwidth(const struct route *route)
{
    double lowest = INFINITY;
    vector_each (hop, &route->hops)
        lowest = min_double(lowest, hop->kind->bandwidth);
    return lowest;
}

static struct path *current_path(struct live_transfer *transfer)
{
    const struct config *config = transfer->live->config;
    struct path *path =
        network_path(transfer->live->paths->network, &transfer->route, &transfer->back);
    double cap = lowest_bandwidth(&transfer->route);
    if (!config->flows_speed_up && transfer->first_bandwidth > STALLED_BANDWIDTH)
        cap = min_double(cap, transfer->first_bandwidth);
    cap = network_window_cap(config, path->latency, cap);
    transfer->lone_rate = min_double(path->cap_level / path->penalty, cap);
    path->cap_level = min_double(path->cap_level, cap / transfer->ib.penalty * path->penalty);
    return path;
}

static void tell_lone_rate(const struct live_transfer *transfer)
{
    struct sim_watcher *watcher = transfer->live->paths->network->watcher;
    if (watcher)
        watcher->repaced(watcher, transfer->flow->subject, transfer->lone_rate);
}

static void meter(struct live_transfer *transfer, double work_left)
{
    double done = transfer->unmetered - work_left;
    transfer->unmetered = work_left;
    for (size_t i = 0; i < transfer->watch_count; i++) {
        const struct watch *watch = &transfer->watches[i];
        watch->link->seconds_full +=
            done * (watch->is_forward ? 1 : CROSS_TRAFFIC_SHARE) / watch->link->kind.bandwidth;
    }
}

static void pause_transfer(struct live_transfer *transfer)
{
    if (!transfer->is_paused)
        meter(transfer, flow_pause(transfer->flow));
    transfer->is_paused = true;
}

static void resume_transfer(struct live_transfer *transfer)
{
    if (!transfer->is_paused)
        return;
    flow_resume(transfer->flow, current_path(transfer));
    tell_lone_rate(transfer);
    transfer->is_paused = false;
}

static void follow_penalty(struct ib_flow *flow)
{
    pause_transfer(CONTAINER_OF(flow, struct live_transfer, ib));
    resume_transfer(CONTAINER_OF(flow, struct live_transfer, ib));
}

static void destroy_transfer(struct live_transfer *transfer)
{
    list_remove(&transfer->live->transfers, &transfer->node);
    vector_free(&transfer->route.hops);
    vector_free(&transfer->back.hops);
    memory_free(transfer);
}

static void end_transfer(void *subject)
{
    struct live_transfer *transfer = subject;
    meter(transfer, 0);
    for (size_t i = 0; i < transfer->watch_count; i++)
        list_remove(&transfer->watches[i].link->watches, &transfer->watches[i].node);
    if (transfer->ib.source)
        infiniband_remove(&transfer->live->ib, &transfer->ib);
    transfer->on_end(transfer->subject);
    destroy_transfer(transfer);
}

static void report_any_outage(struct live_network *live, const struct live_link *link)
{
    struct outage outage = {live->paths->routing.platform->traits.items[link - live->links]->link,
                            link->off_since};
    each_watch(watch, link) if (watch->is_forward)
        vector_push(&outage.lost, watch->transfer->parties);
    if (outage.lost.count > 0)
        live->on_outage(live->subject, &outage);
    vector_free(&outage.lost);
}

/* Points the hops on live links to their present kinds, and counts them. */
static size_t enliven(const struct live_network *live, struct route *route)
{
    size_t count = 0;
    vector_each (hop, &route->hops) {
        const struct live_link *link = map_get(&live->links_by_number, hop->link);
        hop->kind = link ? &link->kind : hop->kind;
        count += link != NULL;
    }
    return count;
}

static void keep_route(struct live_transfer *transfer, struct route *copy,
                       const struct route *route)
{
    copy->latency = route->latency;
    vector_each (hop, &route->hops) {
        struct live_link *link = map_get(&transfer->live->links_by_number, hop->link);
        vector_push(&copy->hops, *hop);
        if (!link)
            continue;
        struct watch *watch = &transfer->watches[transfer->watch_count++];
        *watch = (struct watch){.transfer = transfer, link, copy == &transfer->route};
        list_append(&link->watches, &watch->node);
    }
}

void live_transfer(struct live_network *live, struct path *path, struct parties parties,
                   double bytes, double head_start, void (*on_end)(void *subject), void *subject)
{
    struct paths *paths = live->paths;
    paths_route(paths, parties.source, parties.target);
    size_t watches = enliven(live, &paths->route) + enliven(live, &paths->back_route);
    bool contends = live->config->network_rule == NETWORK_IB && parties.source != parties.target;
    if (watches == 0 && !contends) {
        network_transfer(paths->network, path, bytes, head_start, on_end, subject);
        return;
    }
    struct live_transfer *transfer =
        memory_allocate(sizeof *transfer + watches * sizeof(struct watch));
    *transfer = (struct live_transfer){.live = live,
                                       .parties = parties,
                                       .first_bandwidth = lowest_bandwidth(&paths->route),
                                       .unmetered = network_work(paths->network, path, bytes),
                                       .ib.penalty = 1,
                                       .on_end = on_end,
                                       .subject = subject};
    list_append(&live->transfers, &transfer->node);
    keep_route(transfer, &transfer->route, &paths->route);
    keep_route(transfer, &transfer->back, &paths->back_route);
    if (contends)
        infiniband_add(&live->ib, &transfer->ib, parties.source, parties.target);
    struct path *own = current_path(transfer);
    transfer->flow =
        network_transfer(paths->network, own, bytes, head_start, end_transfer, transfer);
    path_unref(own);
    tell_lone_rate(transfer);
    for (size_t i = 0; i < transfer->watch_count; i++)
        if (transfer->watches[i].link->is_off)
            report_any_outage(live, transfer->watches[i].link);
}

double live_delay(struct live_network *live, const struct path *path, struct parties parties,
                  double bytes)
{
    struct paths *paths = live->paths;
    paths_route(paths, parties.source, parties.target);
    if (enliven(live, &paths->route) == 0)
        return network_delay(paths->network, path, bytes);
    struct path *own = network_path(paths->network, &paths->route, &(struct route){0});
    double delay = network_delay(paths->network, own, bytes);
    path_unref(own);
    return delay;
}

static void switch_link(struct live_network *live, struct live_link *link, bool is_off)
{
    if (is_off == link->is_off)
        return;
    link->is_off = is_off;
    if (is_off) {
        link->off_since = now(live);
        report_any_outage(live, link);
    } else {
        link->seconds_off += now(live) - link->off_since;
    }
}

void live_change_link(struct live_network *live, uint32_t number, enum profile_kind kind,
                      double value)
{
    struct live_link *link = map_get(&live->links_by_number, number);
    if (kind == PROFILE_STATE) {
        switch_link(live, link, value == 0);
        return;
    }
    each_watch(watch, link) pause_transfer(watch->transfer);
    if (kind == PROFILE_LATENCY)
        link->kind.latency = value;
    else
        link->kind.bandwidth = max_double(value, STALLED_BANDWIDTH);
    network_set_bandwidth(live->paths->network, number, link->kind.bandwidth);
    each_watch(watch, link) resume_transfer(watch->transfer);
}

double live_link_joules(const struct live_network *live, uint32_t number)
{
    const struct live_link *link = map_get(&live->links_by_number, number);
    const struct link_traits *traits =
        live->paths->routing.platform->traits.items[link - live->links];
    double off = link->seconds_off + (link->is_off ? now(live) - link->off_since : 0);
    double on = now(live) - off;
    return traits->watts_off * off + traits->watts_idle * on +
           (traits->watts_full - traits->watts_idle) * min_double(link->seconds_full, on);
}

struct live_network *
live_network_create(struct paths *paths,
                    void (*on_outage)(void *subject, const struct outage *outage), void *subject)
{
    const struct platform *platform = paths->routing.platform;
    struct live_network *live = memory_allocate(sizeof *live);
    *live = (struct live_network){paths, paths->network->config,
                                  memory_zeroed(platform->traits.count + 1, sizeof *live->links),
                                  .on_outage = on_outage, .subject = subject};
    for (size_t i = 0; i < platform->traits.count; i++) {
        uint32_t number = platform->traits.items[i]->link;
        live->links[i].kind = *platform_link_kind(platform, number);
        map_set(&live->links_by_number, number, &live->links[i]);
    }
    infiniband_init(&live->ib, paths->network->sharing.sim, &live->config->ib_factors,
                    follow_penalty);
    return live;
}

void live_network_destroy(struct live_network *live)
{
    while (live->transfers)
        destroy_transfer(CONTAINER_OF(live->transfers, struct live_transfer, node));
    infiniband_destroy(&live->ib);
    map_destroy(&live->links_by_number);
    memory_free(live->links);
    memory_free(live);
}
