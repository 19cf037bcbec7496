#include "report/trace/timed.h"

static int region_named(struct timed_trace *trace, const char *name)
{
    for (size_t region = 0; region < trace->region_names.count; region++)
        if (text_equals(trace->region_names.items[region], name))
            return (int)region;
    vector_push(&trace->region_names, name);
    return (int)trace->region_names.count - 1;
}

static int region_of(struct timed_trace *trace, const struct stint *stint)
{
    if (stint->kind == STINT_IN_CALL) {
        while (trace->region_of_site.count <= stint->site->number)
            vector_push(&trace->region_of_site, NO_REGION);
        int *region = &trace->region_of_site.items[stint->site->number];
        if (*region == NO_REGION)
            *region = region_named(trace, stint->site->call);
        return *region;
    }
    if (stint->kind == STINT_ASLEEP)
        return trace->config->trace_sleeping ? REGION_SLEEPING : NO_REGION;
    return stint->work > 0 && trace->config->trace_computing ? REGION_COMPUTING : NO_REGION;
}

static void add_ranks(struct timed_trace *trace)
{
    for (size_t rank = trace->region_of_rank.count; rank < trace->stream->ranks.count; rank++) {
        vector_push(&trace->region_of_rank, NO_REGION);
        trace->format->add_rank(trace, (int)rank, trace->stream->ranks.items[rank].host);
    }
}

static void hear_stint(struct listener *listener, const struct stint *stint)
{
    struct timed_trace *trace = (struct timed_trace *)listener;
    add_ranks(trace);
    int *region = &trace->region_of_rank.items[stint->rank];
    if (*region != NO_REGION)
        trace->format->leave(trace, stint->rank, *region);
    *region = region_of(trace, stint);
    if (*region != NO_REGION)
        trace->format->enter(trace, stint->rank, *region, stint->site);
}

static uint64_t key_of(const struct post *post)
{
    bool receives = post->kind == POST_RECEIVE;
    int64_t envelope[] = {receives ? post->peer : post->rank, receives ? post->rank : post->peer,
                          post->tag, post->context};
    return map_key_of_bytes(envelope, sizeof envelope);
}

static void begin_arrow(struct timed_trace *trace, const struct post *send)
{
    struct arrow *arrow = arena_allocate(&trace->stream->arena, sizeof *arrow);
    *arrow =
        (struct arrow){{0}, send->rank, send->peer, send->tag, send->bytes, ++trace->arrow_count};
    struct list_node *alike = map_get(&trace->arrows, key_of(send));
    list_append(&alike, &arrow->node);
    map_set(&trace->arrows, key_of(send), alike);
    trace->format->begin_arrow(trace, arrow);
}

/* Messages with one envelope are received in order. */
static void end_oldest_arrow(struct timed_trace *trace, uint64_t key)
{
    struct list_node *alike = map_get(&trace->arrows, key);
    if (!alike)
        return;
    struct arrow *arrow = CONTAINER_OF(alike, struct arrow, node);
    list_remove(&alike, alike);
    map_set(&trace->arrows, key, alike);
    trace->format->end_arrow(trace, arrow);
    arena_free(&trace->stream->arena, arrow, sizeof *arrow);
}

static void hear_post(struct timed_trace *trace, const struct post *post, bool is_complete)
{
    if (post->is_internal && !trace->config->trace_internals)
        return;
    add_ranks(trace);
    bool receives = post->kind == POST_RECEIVE;
    if (trace->format->post)
        trace->format->post(trace, post, is_complete);
    else if (!is_complete && !receives)
        begin_arrow(trace, post);
    else if (is_complete && receives != post->is_cancelled)
        end_oldest_arrow(trace, key_of(post));
}

static void hear_posted(struct listener *listener, struct post *post)
{
    hear_post((struct timed_trace *)listener, post, false);
}

static void hear_completed(struct listener *listener, struct post *post)
{
    hear_post((struct timed_trace *)listener, post, true);
}

/* Readers refuse an arrow without an end, so those never received end with the run. */
static bool finish(struct listener *listener, struct findings *findings, struct diag *diag)
{
    (void)findings;
    struct timed_trace *trace = (struct timed_trace *)listener;
    const struct map *arrows = &trace->arrows;
    for (size_t slot = 0; arrows->count > 0 && slot < (size_t)1 << arrows->slot_bits; slot++) {
        const struct list_node *alike = arrows->slots[slot].value;
        for (const struct list_node *node = alike; node; node = list_next(alike, node))
            trace->format->end_arrow(trace, CONTAINER_OF(node, struct arrow, node));
    }
    return trace->format->finish(trace, diag);
}

void *timed_trace_create(size_t bytes, const struct timed_format *format,
                         const struct trace_request *request)
{
    struct timed_trace *trace = memory_zeroed(1, bytes);
    trace->listener = (struct listener){
        .began = hear_stint, .posted = hear_posted, .completed = hear_completed, .finish = finish};
    trace->format = format;
    trace->stream = request->stream;
    trace->config = request->config;
    region_named(trace, "computing");
    region_named(trace, "sleeping");
    return trace;
}
