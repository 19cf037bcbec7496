#include "smpi/core/record.h"

#include "process/backtrace.h"
#include "smpi/core/group.h"
#include "smpi/core/message.h"

#include <mpi.h>

static struct stream_rank *state_of(const struct rank *rank)
{
    return &rank->world->stream->ranks.items[rank->process.index];
}

static inline void obey_refusal(struct rank *rank)
{
    struct stream *stream = rank->world->stream;
    if (UNLIKELY(stream->refusal) && !stream->is_cut_short)
        rank_fail(rank, EXIT_BAD_INPUT,
                  "cannot be recorded: a time-independent trace cannot express %s\n"
                  "  hint: -trace and -report record any program",
                  stream->refusal);
}

/* Returns the new stint, for the caller to complete and announce. */
static inline struct stint *end_stint(struct rank *rank, enum stint_kind next, double date)
{
    struct world *world = rank->world;
    struct stream_rank *state = state_of(rank);
    struct stint *stint = &state->stint;
    const char *call = next == STINT_IN_CALL  ? rank->call_name
                       : next == STINT_ASLEEP ? tally_asleep
                                              : NULL;
    double communicating = tally_switch(world->tally, &rank->sheet, call, date);
    if (date > stint->from) {
        STREAM_TELL(world->stream, ended, stint, date, communicating);
        stint->from = date;
    }
    stint->kind = next;
    stint->site = state->entered;
    stint->work = stint->flops = stint->delay = 0;
    return stint;
}

static inline void begin_stint(struct rank *rank, const struct stint *stint)
{
    STREAM_TELL(rank->world->stream, began, stint);
    obey_refusal(rank);
}

void record_start(struct rank *rank)
{
    struct stream *stream = rank->world->stream;
    rank->sheet.since = rank->world->sim.now;
    if (!stream)
        return;
    while (stream->ranks.count <= (size_t)rank->process.index)
        stream_add_rank(stream, rank->world->ranks[stream->ranks.count].host);
    stream_entry(rank, "start", NULL);
    state_of(rank)->stint = (struct stint){
        .rank = rank->process.index, .actor = &rank->actor, .from = rank->world->sim.now};
    begin_stint(rank, end_stint(rank, STINT_OUTSIDE, rank->world->sim.now));
}

void record_exit(struct rank *rank)
{
    struct world *world = rank->world;
    if (!world->stream && world->tally)
        tally_switch(world->tally, &rank->sheet, NULL, world->sim.now);
    else if (world->stream && (size_t)rank->process.index < world->stream->ranks.count &&
             state_of(rank)->stint.kind != STINT_NONE)
        begin_stint(rank, end_stint(rank, STINT_NONE, world->sim.now));
}

void stream_entry(struct rank *rank, const char *name, const void *return_address)
{
    struct stream_rank *state = state_of(rank);
    state->entered = stream_visit(rank->world->stream, name,
                                  return_address ? backtrace_call_site(return_address) : 0);
    state->is_new_call = true;
}

void stream_call(struct rank *rank, bool is_poll)
{
    struct stream_rank *state = state_of(rank);
    enum stint_kind kind =
        rank->call_name && state->entered->is_mpi ? STINT_IN_CALL : STINT_OUTSIDE;
    bool goes_on = state->stint.kind == kind && state->stint.site == state->entered &&
                   (is_poll || !state->is_new_call || kind == STINT_OUTSIDE);
    state->is_new_call = false;
    if (!goes_on)
        begin_stint(rank, end_stint(rank, kind, rank->world->sim.now));
}

void record_polls(const struct rank *rank, double seconds, bool is_nap)
{
    if (UNLIKELY(rank->world->records_posts) && seconds > 0)
        STREAM_TELL(rank->world->stream, polled, rank->process.index, seconds, is_nap);
}

void record_debts(struct rank *rank, enum stint_kind kind)
{
    struct world *world = rank->world;
    if (!world->tally)
        return;
    double seen_polls = min_double(rank->sheet.seen_polls, rank->owed_delay);
    record_polls(rank, rank->owed_polls + seen_polls, false);
    if (rank->owed_work + rank->owed_delay == 0)
        return;
    double date = world->sim.now + rank->owed_polls + seen_polls;
    rank->sheet.seen_polls = 0;
    if (!world->stream) {
        tally_switch(world->tally, &rank->sheet, kind == STINT_ASLEEP ? tally_asleep : NULL, date);
        return;
    }
    struct stint *stint = end_stint(rank, kind, date);
    stint->work = rank->owed_work;
    stint->flops = rank->owed_work * rank->host_kind->speed;
    stint->delay = rank->owed_delay - seen_polls;
    begin_stint(rank, stint);
}

void stream_transfer(const struct rank *from, const struct rank *to, int64_t bytes,
                     const struct path *path)
{
    struct transfer transfer = {from->process.index, to->process.index, bytes, path};
    STREAM_TELL(from->world->stream, transferred, &transfer);
}

/* Communicators are numbered by their address: one that takes another's place never meets it. */
static uint32_t context_of(struct stream *stream, const struct request *request)
{
    const struct comm *comm = request->endpoint->comm;
    if (comm == comm->world->comm && request->channel == CHANNEL_PROGRAM)
        return 0;
    uint64_t key = (uintptr_t)(comm->remote ? comm->both : comm);
    uintptr_t number = (uintptr_t)map_get(&stream->contexts, key);
    if (!number) {
        number = stream->contexts.count + 1;
        map_set(&stream->contexts, key, (void *)number);
    }
    return (uint32_t)number * CHANNELS + request->channel;
}

static int world_rank_of(const struct request *request, int peer)
{
    return peer < 0 ? -1 : request->endpoint->comm->peers[peer].owner->process.index;
}

static void forget_post(struct stream *stream, struct post *post)
{
    if (post)
        arena_free(&stream->arena, post, sizeof *post);
}

static enum post_kind kind_of(const struct request *request)
{
    if (request->kind == REQUEST_RECEIVE)
        return POST_RECEIVE;
    return request->kind == SEND_SYNCHRONOUS ? POST_SYNCHRONOUS_SEND : POST_SEND;
}

static void add_post(const struct request *request, struct envelope envelope, bool is_blocking)
{
    struct rank *rank = request->endpoint->owner;
    struct stream *stream = rank->world->stream;
    struct stream_rank *state = state_of(rank);
    /* That of a request which the program has freed without waiting for it. */
    forget_post(stream, map_set(&stream->posts, (uintptr_t)request, NULL));
    bool is_skipped = request->kind == SEND_INSTANT || request->kind == REQUEST_TASK ||
                      envelope.source == MPI_PROC_NULL;
    if (is_skipped)
        return;
    struct post *post = arena_allocate(&stream->arena, sizeof *post);
    *post = (struct post){.rank = rank->process.index,
                          .peer = world_rank_of(request, envelope.source),
                          .tag = envelope.tag,
                          .bytes = span_bytes(&request->data),
                          .serial = ++stream->post_count,
                          .context = context_of(stream, request),
                          .kind = kind_of(request),
                          .is_blocking = is_blocking,
                          .is_internal = request->channel != CHANNEL_PROGRAM,
                          .is_background = rank->world->sim.running != &rank->actor};
    if (post->kind == POST_RECEIVE && !post->is_internal) {
        /* Sleeping polls are told as the delays that they are. */
        post->was_probed = state->has_probed && rank->world->config->polling == POLL_ADAPTIVE;
        state->has_probed = false;
    }
    map_set(&stream->posts, (uintptr_t)request, post);
    STREAM_TELL(stream, posted, post);
    obey_refusal(rank);
}

void stream_post(const struct request *request, bool is_blocking)
{
    /* A long buffered send goes on behind the program's back, until the buffer is swept. */
    bool goes_on = request->kind == SEND_BUFFERED &&
                   (double)span_bytes(&request->data) >=
                       request->endpoint->comm->world->config->detached_below;
    add_post(request, request->entry.envelope, is_blocking && !goes_on);
}

static void retract(struct stream *stream, const struct request *receive)
{
    struct post *post = map_get(&stream->posts, (uintptr_t)receive);
    if (post)
        post->is_cancelled = true;
}

void stream_copy(struct world *world, const struct request *receive, struct message *message)
{
    if (receive)
        retract(world->stream, receive);
    else
        map_set(&world->stream->copies, (uintptr_t)message, message);
}

void stream_match(const struct request *receive, const struct message *message)
{
    struct stream *stream = message->to->comm->world->stream;
    if (receive->entry.envelope.source == MPI_PROC_NULL) /* a probe has taken the message for it */
        add_post(receive, message->entry.envelope, false);
    if (map_set(&stream->copies, (uintptr_t)message, NULL))
        retract(stream, receive);
}

void stream_completions(struct request *const *requests, size_t count, struct world *world)
{
    struct stream *stream = world->stream;
    int together = 0;
    for (size_t i = 0; i < count; i++)
        together += map_get(&stream->posts, (uintptr_t)requests[i]) != NULL;
    for (size_t i = 0; i < count; i++) {
        const struct request *request = requests[i];
        struct post *post = request ? map_set(&stream->posts, (uintptr_t)request, NULL) : NULL;
        if (!post)
            continue;
        post->together = together;
        together = 0;
        post->is_cancelled |= request->status.is_cancelled;
        post->is_background = world->sim.running != &request->endpoint->owner->actor;
        if (post->kind == POST_RECEIVE && !post->is_cancelled) {
            post->peer = world_rank_of(request, request->status.source);
            post->tag = request->status.tag;
            post->bytes = request->status.bytes;
        }
        STREAM_TELL(stream, completed, post);
        forget_post(stream, post);
        obey_refusal(request->endpoint->owner);
    }
}

void stream_abandon(struct request *request)
{
    struct world *world = request->endpoint->comm->world;
    if (request->state != REQUEST_PENDING) {
        stream_completions(&request, 1, world);
        return;
    }
    struct post *post = map_set(&world->stream->posts, (uintptr_t)request, NULL);
    if (post)
        STREAM_TELL(world->stream, abandoned, post);
    forget_post(world->stream, post);
    obey_refusal(request->endpoint->owner);
}

const struct team *stream_team(struct stream *stream, struct group *group)
{
    struct team *team = map_get(&stream->teams_by_group, (uintptr_t)group);
    if (team)
        return team;
    team = memory_allocate(sizeof *team + (size_t)group->size * sizeof *team->members);
    *team = (struct team){(int)stream->teams.count, group->size};
    for (int member = 0; member < group->size; member++)
        team->members[member] = group_world_rank(group, member);
    vector_push(&stream->teams, team);
    map_set(&stream->teams_by_group, (uintptr_t)group_ref(group), team);
    return team;
}
