#include "report/critical_path.h"

#include "report/explanation.h"

/* A chain of causes, whose ledger adds up to its date. */
struct chain {
    struct ledger *ledger;
    double date;
    const struct site *site;
    enum path_part own_part; /* an actor's: what the time that it spends by itself is */
};

/* Of one flow. More, as on a link that stands still, would swamp the link's sums for good. */
#define MOST_LOAD 1e5

/* In seconds of the whole link. */
struct link_load {
    double started, ended;
};

struct critical_path {
    struct listener listener;
    struct sim_watcher watcher;
    struct stream *stream;
    struct map chains;    /* by actor, or by the event of a signal */
    struct chain *ending; /* of the transfer whose end is being announced */
    struct chain *latest; /* of the last rank to have exited */
    int last_rank;
    struct link_load *loads;
};

struct watched_flow {
    struct critical_path *owner;
    struct chain chain;
    double latency_end;
    struct lone_flow {
        double since, work, rate;
    } lone; /* how it would go on if it met no other */
    struct flow_ending ending;
    size_t length;
    struct passage {
        uint32_t link;
        double load;
        double ended_before; /* the link's, when the flow started */
    } passages[];
};

static void spend(struct critical_path *self, struct chain *chain, enum path_part part,
                  uint32_t link, double until)
{
    if (until <= chain->date)
        return;
    ledger_add(&chain->ledger, path_account(part, chain->site, link), until - chain->date,
               &self->stream->arena);
    chain->date = until;
}

static struct chain *chain_of(struct critical_path *self, const void *carrier)
{
    struct chain *chain = map_get(&self->chains, (uintptr_t)carrier);
    if (!chain) {
        chain = arena_allocate(&self->stream->arena, sizeof *chain);
        *chain = (struct chain){.own_part = PART_OTHER};
        map_set(&self->chains, (uintptr_t)carrier, chain);
    }
    return chain;
}

/* Null when a timer has rung. */
static const struct chain *present_cause(struct critical_path *self)
{
    const struct sim *sim = self->stream->sim;
    if (self->ending || sim->is_firing || !sim->running)
        return self->ending;
    struct chain *chain = chain_of(self, sim->running);
    spend(self, chain, chain->own_part, NO_LINK, sim->now);
    return chain;
}

static void hear_wake(struct sim_watcher *watcher, struct actor *actor)
{
    struct critical_path *self = CONTAINER_OF(watcher, struct critical_path, watcher);
    const struct chain *cause = present_cause(self);
    if (!cause)
        return;
    struct chain *chain = chain_of(self, actor);
    struct ledger *dropped = chain->ledger;
    chain->ledger = ledger_share(cause->ledger);
    chain->date = cause->date;
    if (!actor->context) /* it is new, and works for the call that starts it */
        chain->site = cause->site;
    ledger_release(dropped, &self->stream->arena);
}

static void hear_signalling(struct sim_watcher *watcher, const struct event *event)
{
    struct critical_path *self = CONTAINER_OF(watcher, struct critical_path, watcher);
    const struct chain *cause = present_cause(self);
    struct chain *chain = chain_of(self, event);
    struct ledger *dropped = chain->ledger;
    *chain = cause ? *cause : (struct chain){0};
    ledger_share(chain->ledger);
    ledger_release(dropped, &self->stream->arena);
    spend(self, chain, PART_OTHER, NO_LINK, self->stream->sim->now);
}

static void hear_signalled(struct sim_watcher *watcher, struct event *event,
                           void (*fire)(struct event *event))
{
    struct critical_path *self = CONTAINER_OF(watcher, struct critical_path, watcher);
    struct chain *chain = self->ending = map_set(&self->chains, (uintptr_t)event, NULL);
    spend(self, chain, PART_LATENCY, NO_LINK, self->stream->sim->now);
    fire(event);
    self->ending = NULL;
    ledger_release(chain->ledger, &self->stream->arena);
    arena_free(&self->stream->arena, chain, sizeof *chain);
}

static size_t flow_bytes(size_t length)
{
    return sizeof(struct watched_flow) + length * sizeof(struct passage);
}

/* Returns the link that had the most to carry while the flow lasted. */
static uint32_t leave_links(const struct watched_flow *flow)
{
    uint32_t busiest = NO_LINK;
    double most = -1;
    for (size_t i = 0; i < flow->length; i++) {
        const struct passage *passage = &flow->passages[i];
        struct link_load *load = &flow->owner->loads[passage->link];
        double carried = load->started - passage->ended_before;
        if (carried > most * (1 + 1e-6)) {
            most = carried;
            busiest = passage->link;
        }
        load->ended += passage->load;
    }
    return busiest;
}

static double lone_end_of(const struct lone_flow *lone)
{
    return lone->since + lone->work / lone->rate;
}

static void hear_lone_rate(struct sim_watcher *watcher, void *subject, double rate)
{
    struct critical_path *self = CONTAINER_OF(watcher, struct critical_path, watcher);
    struct lone_flow *lone = &((struct watched_flow *)subject)->lone;
    double now = max_double(self->stream->sim->now, lone->since);
    if (now < lone_end_of(lone))
        *lone = (struct lone_flow){now, lone->work - (now - lone->since) * lone->rate, rate};
}

static void end_watched_flow(void *subject)
{
    struct watched_flow *flow = subject;
    struct critical_path *self = flow->owner;
    struct chain *chain = &flow->chain;
    const struct sim *sim = self->stream->sim;
    uint32_t link = leave_links(flow);
    spend(self, chain, PART_LATENCY, NO_LINK, min_double(flow->latency_end, sim->now));
    double lone_end = lone_end_of(&flow->lone);
    /* A lateness within the clock's precision is no contention. */
    bool is_late = sim->now - lone_end >= sim->precision;
    spend(self, chain, PART_BANDWIDTH, link, is_late ? lone_end : sim->now);
    spend(self, chain, PART_CONTENTION, link, sim->now);

    self->ending = chain;
    flow->ending.on_end(flow->ending.subject);
    self->ending = NULL;
    ledger_release(chain->ledger, &self->stream->arena);
    arena_free(&self->stream->arena, flow, flow_bytes(flow->length));
}

static struct flow_ending hear_flow(struct sim_watcher *watcher, const struct path *path,
                                    double delay, double work, struct flow_ending ending)
{
    struct critical_path *self = CONTAINER_OF(watcher, struct critical_path, watcher);
    const struct chain *cause = present_cause(self);
    double now = self->stream->sim->now;
    double latency_end = now + max_double(delay, 0);
    struct watched_flow *flow = arena_allocate(&self->stream->arena, flow_bytes(path->length));
    *flow = (struct watched_flow){.owner = self,
                                  .chain = cause ? *cause : (struct chain){0},
                                  .latency_end = latency_end,
                                  .lone = {latency_end, work, path->cap_level / path->penalty},
                                  .ending = ending,
                                  .length = path->length};
    ledger_share(flow->chain.ledger);
    spend(self, &flow->chain, PART_OTHER, NO_LINK, now);
    for (size_t i = 0; i < path->length; i++) {
        struct crossing crossing = path->crossings[i];
        struct link_load *total = &self->loads[crossing.link];
        double capacity = path->sharing->links[crossing.link].capacity;
        double load = capacity > 0 ? min_double(work * crossing.weight / capacity, MOST_LOAD) : 0;
        flow->passages[i] = (struct passage){crossing.link, load, total->ended};
        total->started += load;
    }
    return (struct flow_ending){end_watched_flow, flow};
}

static void hear_stint(struct listener *listener, const struct stint *stint)
{
    struct critical_path *self = CONTAINER_OF(listener, struct critical_path, listener);
    struct chain *chain = chain_of(self, stint->actor);
    spend(self, chain, chain->own_part, NO_LINK, stint->from);
    chain->site = stint->site;
    chain->own_part = stint->kind == STINT_OUTSIDE  ? PART_COMPUTATION
                      : stint->kind == STINT_ASLEEP ? PART_SLEEP
                                                    : PART_OTHER;
    if (stint->kind == STINT_NONE) {
        self->latest = chain;
        self->last_rank = stint->rank;
    }
}

static bool finish(struct listener *listener, struct findings *findings, struct diag *diag)
{
    (void)diag;
    struct critical_path *self = CONTAINER_OF(listener, struct critical_path, listener);
    if (self->stream->is_cut_short) {
        findings_line(findings,
                      "There is no critical path, since the run did not come to its end.");
        return true;
    }
    spend(self, self->latest, PART_OTHER, NO_LINK, self->stream->sim->now);
    ledger_entries totals = ledger_totals(self->latest->ledger);
    explanation_describe(&totals, self->last_rank, self->stream, findings);
    vector_free(&totals);
    return true;
}

struct listener *critical_path_create(struct stream *stream, struct network *network)
{
    struct critical_path *self = memory_allocate(sizeof *self);
    *self = (struct critical_path){
        .listener = {.began = hear_stint, .finish = finish},
        .watcher = {hear_wake, hear_flow, hear_lone_rate, hear_signalling, hear_signalled},
        .stream = stream,
        .loads = memory_map(network->sharing.link_count * sizeof *self->loads, PAGES_SPARSE),
    };
    stream->sim->watcher = network->watcher = &self->watcher;
    return &self->listener;
}
