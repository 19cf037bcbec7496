#include "smpi/core/message.h"

#include "smpi/core/inspector.h"
#include "smpi/core/poll.h"
#include "smpi/core/task.h"
#include "smpi/core/timing.h"
#include "smpi/core/transport.h"

double rank_overhead(const struct rank *rank, enum overhead kind, int64_t bytes)
{
    const struct config *config = rank->world->config;
    const struct size_table *options[OVERHEAD_KINDS] = {
        &config->send_overhead, &config->isend_overhead, &config->receive_overhead};
    const struct size_table *property = rank->host_kind->overheads[kind];
    return size_table_at(property ? property : options[kind], (double)bytes, 0);
}

static void end_transfer(void *subject)
{
    struct request *receive = subject;
    record_idle(receive->endpoint->owner);
    if (receive->sender) {
        record_idle(receive->sender->endpoint->owner);
        request_complete(receive->sender);
    }
    request_complete(receive);
}

/* Of a message that has met its receive. */
static inline void begin_transfer(const struct endpoint *from, struct request *receive,
                                  int64_t bytes)
{
    const struct endpoint *to = receive->endpoint;
    bool is_small = (double)bytes < to->comm->world->config->eager_below;
    record_busy(to->owner);
    if (receive->sender)
        record_busy(from->owner);
    (is_small ? transport_send_small : transport_send)(from, to, bytes, end_transfer, receive);
}

static inline void copy_payload(const struct request *receive, const struct span *data,
                                int64_t bytes)
{
    /* Its rank runs again after those that wait for the pending events, which do much the same. */
    enum { LONG_BYTES = 256 << 10, CACHE_SHARE_BYTES = 8 << 20 };
    size_t pending = receive->endpoint->comm->world->sim.events.pending;
    if (UNLIKELY(bytes >= LONG_BYTES) && (double)bytes * (double)pending >= CACHE_SHARE_BYTES)
        span_copy_past_cache(&receive->data, data, bytes);
    else
        span_copy(&receive->data, data, bytes);
}

/* The two sides' types cannot match then. Like MPICH, we let that pass in a contiguous buffer. */
static bool splits_an_element(const struct request *receive, int64_t bytes)
{
    return bytes < span_bytes(&receive->data) && receive->channel == CHANNEL_PROGRAM &&
           datatype_elements_in(receive->data.type, bytes) < 0;
}

/* `sender` is null if the send has returned already. */
static inline void deliver(struct request *receive, struct envelope envelope,
                           const struct span *data, int64_t bytes, struct request *sender)
{
    int64_t taken = min_int64(bytes, span_bytes(&receive->data));
    if (LIKELY(receive->endpoint->owner->stage < RANK_FINALIZED)) /* or its buffer may be gone */
        copy_payload(receive, data, taken);
    receive->status = (struct status){taken, envelope.source, envelope.tag,
                                      taken < bytes ? MPI_ERR_TRUNCATE : MPI_SUCCESS, false};
    if (UNLIKELY(!receive->data.type->is_dense) && splits_an_element(receive, taken))
        receive->status.error = MPI_ERR_TYPE;
    receive->sender = sender;
    if (UNLIKELY(receive->endpoint->comm->world->has_overheads) &&
        (!sender || sender->kind == SEND_BUFFERED))
        receive->overhead = rank_overhead(receive->endpoint->owner, OVERHEAD_RECEIVE, bytes);
}

static inline struct message *message_create(struct endpoint *to, struct envelope envelope,
                                             struct request *sender, int64_t bytes)
{
    struct world *world = to->comm->world;
    struct message *message = arena_allocate(&world->arena, sizeof *message);
    message->entry.envelope = envelope;
    message->to = to;
    message->sender = sender;
    message->origin = sender->can_cancel ? sender : NULL;
    message->receiver = NULL;
    message->data = sender->data;
    message->bytes = bytes;
    message->visible_from = world->sim.now;
    message->state = MESSAGE_WAITING;
    message->channel = sender->channel;
    message->is_queued = true;
    message->has_copy = false;
    message->sent_from = rank_call_site(sender->endpoint->owner).caller;
    sender->message = message;
    to->comm->references++;
    return message;
}

static inline void free_copy(struct message *message, struct arena *arena)
{
    size_t *sharers = message->copy.sharers;
    if (UNLIKELY(sharers) && --*sharers > 0)
        return;
    if (UNLIKELY(sharers))
        arena_free(arena, sharers, sizeof *sharers);
    arena_free(arena, message->data.address, (size_t)message->bytes);
}

/* A sender may run far ahead of its receiver, and holding it back would change its dates. Those of
 * benchmarks and skeletons send the same bytes each time. */
static inline void share_copy(struct message *message, struct arena *arena)
{
    enum { LONG_QUEUE = 32 };
    message->copy.sharers = NULL;
    message->copy.like_it_ahead = 0;
    struct message *ahead =
        CONTAINER_OF(message->entry.in_queue.previous, struct message, entry.in_queue);
    if (!message->is_queued || ahead == message || !ahead->has_copy ||
        ahead->bytes != message->bytes)
        return;
    message->copy.like_it_ahead = ahead->copy.like_it_ahead + 1;
    if (message->copy.like_it_ahead < LONG_QUEUE ||
        memcmp(ahead->data.address, message->data.address, (size_t)message->bytes) != 0)
        return;
    free_copy(message, arena);
    if (!ahead->copy.sharers) {
        ahead->copy.sharers = arena_allocate(arena, sizeof *ahead->copy.sharers);
        *ahead->copy.sharers = 1;
    }
    message->data = ahead->data;
    message->copy.sharers = ahead->copy.sharers;
    ++*message->copy.sharers;
}

static inline void message_free(struct message *message)
{
    struct comm *comm = message->to->comm;
    if (message->has_copy)
        free_copy(message, &comm->world->arena);
    arena_free(&comm->world->arena, message, sizeof *message);
    comm_unref(comm);
}

inline void request_reclaim(struct request *send)
{
    struct message *message = send->message;
    if (!message)
        return;
    send->message = message->origin == send ? message : NULL;
    message->sender = NULL;
    if (send->data.type->is_phantom)
        return;
    if (span_is_meaningless(&send->data)) {
        message->data = span_phantom(message->bytes);
        return;
    }
    struct world *world = message->to->comm->world;
    if (world_is_inspected(world))
        world->inspector->buffer(message);
    struct arena *arena = &world->arena;
    message->has_copy = message->bytes > MESSAGE_SHORT_BYTES;
    void *copy =
        message->has_copy ? arena_allocate(arena, (size_t)message->bytes) : message->short_copy;
    message->data = span_of_bytes(copy, message->bytes);
    span_copy(&message->data, &send->data, message->bytes);
    if (message->has_copy)
        share_copy(message, arena);
}

inline void message_dequeue(struct message *message)
{
    struct endpoint *to = message->to;
    match_remove(&to->mailboxes[message->channel].messages, &message->entry,
                 &to->comm->world->arena);
    message->is_queued = false;
    if (message->origin && message->origin != message->sender)
        message->origin->message = NULL;
    message->origin = NULL;
}

static void end_early_transfer(void *subject)
{
    struct message *message = subject;
    struct request *receive = message->receiver;
    record_idle(message->to->owner);
    if (receive) {
        message_free(message);
        request_complete(receive);
    } else if (UNLIKELY(message->state == MESSAGE_CANCELLED)) {
        message_free(message);
    } else {
        message->state = MESSAGE_ARRIVED;
        rank_notify(message->to->owner);
    }
}

static inline void start_send(struct request *send, enum call_style style)
{
    struct endpoint *from = send->endpoint;
    struct world *world = from->comm->world;
    int64_t bytes = span_bytes(&send->data);
    bool is_short = (double)bytes < world->config->detached_below;
    bool is_instant = send->kind == SEND_INSTANT;
    world->activity++;
    if (world_is_inspected(world))
        world->inspector->start(send);
    if (UNLIKELY(world->has_overheads) && !is_instant &&
        (style != BLOCKING || is_short || send->kind != SEND_STANDARD))
        rank_pay_overhead(
            from->owner,
            rank_overhead(from->owner, style == BLOCKING ? OVERHEAD_SEND : OVERHEAD_ISEND, bytes));

    bool waits = send->kind == SEND_SYNCHRONOUS || (!is_short && !is_instant);
    send->state = waits ? REQUEST_PENDING : REQUEST_COMPLETE;

    struct endpoint *to = &from->comm->peers[send->entry.envelope.source];
    struct mailbox *mailbox = &to->mailboxes[send->channel];
    struct envelope envelope = {from->rank, send->entry.envelope.tag};
    struct match_entry *posted = match_find_receive(&mailbox->receives, envelope, &world->arena);
    if (posted) {
        struct request *receive = CONTAINER_OF(posted, struct request, entry);
        match_remove(&mailbox->receives, posted, &world->arena);
        receive->is_queued = false;
        if (world_is_inspected(world))
            world->inspector->match(receive, send, NULL);
        deliver(receive, envelope, &send->data, bytes, waits ? send : NULL);
        if (UNLIKELY(is_instant && world->records_posts))
            stream_copy(world, receive, NULL);
        if (UNLIKELY(is_instant))
            request_complete(receive);
        else
            begin_transfer(from, receive, bytes);
        return;
    }

    struct message *message = message_create(to, envelope, send, bytes);
    match_append(&mailbox->messages, &message->entry, &world->arena);
    /* A few words are cheaper to copy while they are in the cache. */
    if (!waits && (style != LENDING || bytes <= MESSAGE_SHORT_BYTES))
        request_reclaim(send);
    if (UNLIKELY(is_instant)) {
        message->state = MESSAGE_ARRIVED;
        if (world->records_posts)
            stream_copy(world, NULL, message);
    } else if (!waits && (double)bytes < world->config->eager_below) {
        record_busy(to->owner);
        message->state = MESSAGE_UNDER_WAY;
        transport_send_small(from, to, bytes, end_early_transfer, message);
        return;
    }
    rank_notify(to->owner);
}

inline void request_start_matched(struct request *receive, struct message *message)
{
    struct endpoint *to = message->to;
    struct envelope envelope = message->entry.envelope;
    struct request *sender = message->sender;
    if (UNLIKELY(to->comm->world->records_posts))
        stream_match(receive, message);
    if (world_is_inspected(to->comm->world))
        to->comm->world->inspector->match(receive, NULL, message);
    deliver(receive, envelope, &message->data, message->bytes,
            sender && sender->state == REQUEST_PENDING ? sender : NULL);
    if (sender)
        sender->message = NULL;
    receive->state = message->state == MESSAGE_ARRIVED ? REQUEST_COMPLETE : REQUEST_PENDING;
    if (message->state == MESSAGE_UNDER_WAY) {
        message->receiver = receive;
        return;
    }
    if (message->state != MESSAGE_ARRIVED)
        begin_transfer(&to->comm->peers[envelope.source], receive, message->bytes);
    message_free(message);
}

static inline void start_receive(struct request *receive)
{
    struct world *world = receive->endpoint->comm->world;
    if (world_is_inspected(world))
        world->inspector->start(receive);
    struct arena *arena = &world->arena;
    struct mailbox *mailbox = &receive->endpoint->mailboxes[receive->channel];
    struct match_entry *waiting =
        match_find_message(&mailbox->messages, receive->entry.envelope, arena);
    if (waiting) {
        struct message *message = CONTAINER_OF(waiting, struct message, entry);
        message_dequeue(message);
        request_start_matched(receive, message);
    } else {
        receive->state = REQUEST_PENDING;
        receive->is_queued = true;
        match_append(&mailbox->receives, &receive->entry, arena);
    }
}

inline void request_start(struct request *request, enum call_style style)
{
    request->status = EMPTY_STATUS;
    request->message = NULL;
    if (UNLIKELY(request->endpoint->comm->world->records_posts))
        stream_post(request, style == BLOCKING);
    if (UNLIKELY(request->entry.envelope.source == MPI_PROC_NULL)) {
        request->status.source = MPI_PROC_NULL;
        request->state = REQUEST_COMPLETE;
    } else if (request->kind == REQUEST_RECEIVE) {
        start_receive(request);
    } else if (UNLIKELY(request->kind == REQUEST_TASK)) {
        task_start(request);
    } else {
        start_send(request, style);
    }
}

static void cancel_send(struct request *send)
{
    struct message *message = send->message;
    if (!message || message->origin != send)
        return;
    message_dequeue(message);
    send->status.is_cancelled = true;
    if (message->sender) {
        message->sender->message = NULL;
        request_complete(message->sender);
    }
    if (message->state == MESSAGE_UNDER_WAY)
        message->state = MESSAGE_CANCELLED;
    else
        message_free(message);
}

void request_cancel(struct request *request)
{
    if (request->kind == REQUEST_TASK) {
        task_cancel(request);
    } else if (request->is_queued) {
        match_remove(&request->endpoint->mailboxes[request->channel].receives, &request->entry,
                     &request->endpoint->comm->world->arena);
        request->is_queued = false;
        request->status.is_cancelled = true;
        request_complete(request);
    } else if (request->kind != REQUEST_RECEIVE) {
        cancel_send(request);
    }
}

void message_send(struct endpoint *from, enum channel channel, const struct span *data, int peer,
                  int tag, enum request_kind kind)
{
    struct request send;
    request_init(&send, kind, from, channel, data, peer, tag);
    request_start(&send, BLOCKING);
    request_wait(&send);
}

struct status message_receive(struct endpoint *to, enum channel channel, const struct span *data,
                              int peer, int tag)
{
    struct request receive;
    request_init(&receive, REQUEST_RECEIVE, to, channel, data, peer, tag);
    request_start(&receive, BLOCKING);
    request_wait(&receive);
    return receive.status;
}

struct status message_exchange(struct endpoint *self, enum channel channel, const struct span *out,
                               int target_peer, int send_tag, const struct span *in, int source,
                               int receive_tag)
{
    struct request send;
    struct request receive;
    bool is_local = target_peer == self->rank && source == self->rank && !self->comm->remote;
    request_init(&send, is_local ? SEND_INSTANT : SEND_STANDARD, self, channel, out, target_peer,
                 send_tag);
    request_init(&receive, REQUEST_RECEIVE, self, channel, in, source, receive_tag);
    if (world_is_inspected(self->comm->world))
        self->comm->world->inspector->pair(&send, &receive);
    /* One buffer for both is an error, but one that real libraries forgive for short messages. */
    request_start(&send, out->address == in->address ? NONBLOCKING : LENDING);
    request_start(&receive, NONBLOCKING);
    if (is_local)
        receive.overhead = 0;
    request_wait_all((struct request *[]){&send, &receive}, 2, self->comm->world);
    request_reclaim(&send);
    return receive.status;
}
