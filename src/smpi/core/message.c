#include "smpi/core/message.h"

#include "smpi/core/poll.h"

enum { MAX_INLINE_COPY = ARENA_FINE_BYTES - sizeof(struct message) };

RARELY_CALLED static double overhead_of(const struct rank *rank, enum overhead kind, int64_t bytes)
{
    const struct config *config = rank->world->config;
    const struct size_table *options[OVERHEAD_KINDS] = {
        &config->send_overhead, &config->isend_overhead, &config->receive_overhead};
    const struct size_table *property = rank->cluster->overheads[kind];
    return size_table_at(property ? property : options[kind], (double)bytes, 0);
}

static void end_transfer(void *subject)
{
    struct request *receive = subject;
    if (receive->sender)
        request_complete(receive->sender);
    request_complete(receive);
}

/* `sender` is null if the send has returned already. */
static inline void deliver(struct request *receive, struct envelope envelope,
                           const struct span *data, int64_t bytes, struct request *sender)
{
    int64_t taken = min_int64(bytes, span_bytes(&receive->data));
    span_copy(&receive->data, data, taken);
    receive->status = (struct status){taken, envelope.source, envelope.tag,
                                      taken < bytes ? MPI_ERR_TRUNCATE : MPI_SUCCESS, false};
    receive->sender = sender;
    if (UNLIKELY(receive->endpoint->comm->world->has_overheads) && !sender)
        receive->overhead = overhead_of(receive->endpoint->owner, OVERHEAD_RECEIVE, bytes);
}

static inline struct message *message_create(struct endpoint *to, struct envelope envelope,
                                             const struct span *data, struct request *sender)
{
    struct world *world = to->comm->world;
    int64_t bytes = span_bytes(data);
    size_t copied = sender || data->type->is_phantom ? 0 : (size_t)bytes;
    size_t allocated = sizeof(struct message) + (copied <= MAX_INLINE_COPY ? copied : 0);
    struct message *message = arena_allocate(&world->arena, allocated);
    message->entry.envelope = envelope;
    message->to = to;
    message->sender = sender;
    message->receiver = NULL;
    message->data = sender ? *data : span_phantom(bytes);
    message->bytes = bytes;
    message->visible_from = world->sim.now;
    message->state = MESSAGE_WAITING;
    message->allocated_bytes = (uint32_t)allocated;
    if (copied > 0) {
        void *copy =
            copied <= MAX_INLINE_COPY ? message + 1 : arena_allocate(&world->arena, copied);
        message->data = span_of_bytes(copy, bytes);
        span_copy(&message->data, data, bytes);
    }
    to->comm->references++;
    return message;
}

static inline void message_free(struct message *message)
{
    struct comm *comm = message->to->comm;
    if (!message->sender && message->data.address && message->bytes > MAX_INLINE_COPY)
        arena_free(&comm->world->arena, message->data.address, (size_t)message->bytes);
    arena_free(&comm->world->arena, message, message->allocated_bytes);
    comm_unref(comm);
}

static void end_early_transfer(void *subject)
{
    struct message *message = subject;
    struct request *receive = message->receiver;
    if (receive) {
        message_free(message);
        request_complete(receive);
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
    if (UNLIKELY(world->has_overheads) && !is_instant &&
        (style == NONBLOCKING || is_short || send->kind != SEND_STANDARD))
        actor_sleep(
            world->sim.running,
            overhead_of(from->owner, style == BLOCKING ? OVERHEAD_SEND : OVERHEAD_ISEND, bytes));

    bool waits = send->kind == SEND_SYNCHRONOUS || (send->kind == SEND_STANDARD && !is_short);
    struct request *sender = waits ? send : NULL;
    send->state = waits ? REQUEST_PENDING : REQUEST_COMPLETE;
    send->message = NULL;

    struct endpoint *to = &from->comm->endpoints[send->entry.envelope.source];
    struct mailbox *mailbox = &to->mailboxes[send->channel];
    struct envelope envelope = {from->rank, send->entry.envelope.tag};
    struct match_entry *posted = match_find_receive(&mailbox->receives, envelope, &world->arena);
    if (posted) {
        struct request *receive = CONTAINER_OF(posted, struct request, entry);
        match_remove(&mailbox->receives, posted, &world->arena);
        receive->is_queued = false;
        deliver(receive, envelope, &send->data, bytes, sender);
        if (UNLIKELY(is_instant))
            request_complete(receive);
        else
            world_transfer(from, to, bytes, end_transfer, receive);
        return;
    }

    struct message *message = message_create(to, envelope, &send->data, sender);
    match_append(&mailbox->messages, &message->entry, &world->arena);
    if (waits) {
        send->message = message;
    } else if (UNLIKELY(is_instant)) {
        message->state = MESSAGE_ARRIVED;
    } else if ((double)bytes < world->config->eager_below) {
        message->state = MESSAGE_UNDER_WAY;
        world_transfer(from, to, bytes, end_early_transfer, message);
        return;
    }
    rank_notify(to->owner);
}

inline void request_start_matched(struct request *receive, struct message *message)
{
    struct endpoint *to = message->to;
    struct envelope envelope = message->entry.envelope;
    deliver(receive, envelope, &message->data, message->bytes, message->sender);
    receive->state = message->state == MESSAGE_ARRIVED ? REQUEST_COMPLETE : REQUEST_PENDING;
    if (message->state == MESSAGE_UNDER_WAY) {
        message->receiver = receive;
        return;
    }
    if (message->sender)
        message->sender->message = NULL;
    if (message->state != MESSAGE_ARRIVED)
        world_transfer(&to->comm->endpoints[envelope.source], to, message->bytes, end_transfer,
                       receive);
    message_free(message);
}

static inline void start_receive(struct request *receive)
{
    struct arena *arena = &receive->endpoint->comm->world->arena;
    struct mailbox *mailbox = &receive->endpoint->mailboxes[receive->channel];
    struct match_entry *waiting =
        match_find_message(&mailbox->messages, receive->entry.envelope, arena);
    if (waiting) {
        match_remove(&mailbox->messages, waiting, arena);
        request_start_matched(receive, CONTAINER_OF(waiting, struct message, entry));
    } else {
        receive->state = REQUEST_PENDING;
        receive->is_queued = true;
        match_append(&mailbox->receives, &receive->entry, arena);
    }
}

inline void request_start(struct request *request, enum call_style style)
{
    request->status = EMPTY_STATUS;
    if (UNLIKELY(request->entry.envelope.source == MPI_PROC_NULL)) {
        request->status.source = MPI_PROC_NULL;
        request->state = REQUEST_COMPLETE;
    } else if (request->kind == REQUEST_RECEIVE) {
        start_receive(request);
    } else {
        start_send(request, style);
    }
}

void request_cancel(struct request *request)
{
    if (request->state != REQUEST_PENDING)
        return;
    struct arena *arena = &request->endpoint->comm->world->arena;
    if (request->is_queued) {
        match_remove(&request->endpoint->mailboxes[request->channel].receives, &request->entry,
                     arena);
        request->is_queued = false;
    } else if (request->kind != REQUEST_RECEIVE && request->message) {
        struct message *message = request->message;
        match_remove(&message->to->mailboxes[request->channel].messages, &message->entry, arena);
        message_free(message);
    } else {
        return;
    }
    request->status.is_cancelled = true;
    request_complete(request);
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
    bool is_local = target_peer == self->rank && source == self->rank;
    request_init(&send, is_local ? SEND_INSTANT : SEND_STANDARD, self, channel, out, target_peer,
                 send_tag);
    request_init(&receive, REQUEST_RECEIVE, self, channel, in, source, receive_tag);
    request_start(&send, NONBLOCKING);
    request_start(&receive, NONBLOCKING);
    if (is_local)
        receive.overhead = 0;
    request_wait_all((struct request *[]){&send, &receive}, 2, self->comm->world);
    return receive.status;
}
