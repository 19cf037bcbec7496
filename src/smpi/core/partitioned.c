#include "smpi/core/partitioned.h"

#include "smpi/core/poll.h"
#include "smpi/core/transport.h"

struct partitioned {
    struct task task;
    struct match_entry entry; /* the send's rank and tag; queued until it is paired */
    struct endpoint *target;  /* the receive's; null if the peer is MPI_PROC_NULL */
    struct partitioned *partner;
    struct span first;
    int count, unfinished;
    bool is_send, is_queued;
    struct partition {
        struct partitioned *side;
        bool is_ready;         /* of a send */
        int64_t missing_bytes; /* of a receive */
    } partitions[];
};

static struct partitioned *side_of(struct task *task)
{
    return CONTAINER_OF(task, struct partitioned, task);
}

static struct world *world_of(const struct partitioned *side)
{
    return side->task.request.endpoint->comm->world;
}

static bool is_pending(const struct partitioned *side)
{
    return side && side->task.request.state == REQUEST_PENDING;
}

/* The packed bytes of the receive that one of the send's partitions fills. */
static struct footprint landing_of(const struct partitioned *send, int64_t partition)
{
    int64_t room = send->partner->count * span_bytes(&send->partner->first);
    int64_t bytes = span_bytes(&send->first);
    return (struct footprint){min_int64(partition * bytes, room),
                              min_int64((partition + 1) * bytes, room)};
}

static void finish_if_done(struct partitioned *send)
{
    if (send->unfinished > 0)
        return;
    struct partitioned *receive = send->partner;
    if (receive) {
        int64_t bytes = landing_of(send, send->count).low;
        bool is_cut = bytes < send->count * span_bytes(&send->first);
        receive->task.request.status =
            (struct status){bytes, send->entry.envelope.source, send->entry.envelope.tag,
                            .error = is_cut ? MPI_ERR_TRUNCATE : MPI_SUCCESS};
        request_complete(&receive->task.request);
    }
    request_complete(&send->task.request);
}

static void arrive(void *subject)
{
    struct partition *partition = subject;
    struct partitioned *send = partition->side;
    struct partitioned *receive = send->partner;
    struct footprint landing = landing_of(send, partition - send->partitions);
    int64_t width = span_bytes(&receive->first);
    for (int64_t at = landing.low; at < landing.high;) {
        int64_t taken = min_int64(landing.high - at, width - at % width);
        receive->partitions[at / width].missing_bytes -= taken;
        at += taken;
    }
    rank_notify(send->target->owner);
    send->unfinished--;
    finish_if_done(send);
}

static void depart(struct partitioned *send, int partition)
{
    const struct partitioned *receive = send->partner;
    struct span from = span_slice(send->first, partition * send->first.count, send->first.count);
    struct span whole = span_slice(receive->first, 0, receive->count * receive->first.count);
    struct footprint landing = landing_of(send, partition);
    span_copy_into(&whole, landing.low, &from, landing.high - landing.low);
    transport_send_small(send->task.request.endpoint, send->target, span_bytes(&from), arrive,
                         &send->partitions[partition]);
}

static void start(struct task *task)
{
    struct partitioned *side = side_of(task);
    side->unfinished = side->count;
    for (int i = 0; i < side->count; i++)
        side->partitions[i] = (struct partition){side, false, span_bytes(&side->first)};
    if (!side->target && !side->is_send) {
        task->request.status.source = MPI_PROC_NULL;
        request_complete(&task->request);
    } else if (!side->target || is_pending(side->partner)) {
        struct partitioned *send = side->is_send ? side : side->partner;
        for (int i = 0; i < send->count; i++)
            if (send->partitions[i].is_ready)
                depart(send, i);
        finish_if_done(send);
    }
}

bool partitioned_make_ready(struct partitioned *send, int partition)
{
    if (send->partitions[partition].is_ready)
        return false;
    send->partitions[partition].is_ready = true;
    if (is_pending(send->partner)) {
        depart(send, partition);
    } else if (!send->target) {
        send->unfinished--;
        finish_if_done(send);
    }
    return true;
}

bool partitioned_has_arrived(const struct partitioned *receive, int partition)
{
    return !is_pending(receive) || receive->partitions[partition].missing_bytes == 0;
}

/* Few endpoints ever have unpaired requests, so the world keeps their queues. */
static struct mailbox *mailbox_of(const struct partitioned *side)
{
    struct map *unpaired = &world_of(side)->unpaired;
    struct mailbox *mailbox = map_get(unpaired, (uintptr_t)side->target);
    if (!mailbox)
        map_set(unpaired, (uintptr_t)side->target, mailbox = memory_zeroed(1, sizeof *mailbox));
    return mailbox;
}

static void dequeue(struct partitioned *side)
{
    struct mailbox *mailbox = mailbox_of(side);
    match_remove(side->is_send ? &mailbox->messages : &mailbox->receives, &side->entry,
                 &world_of(side)->arena);
    side->is_queued = false;
    if (!mailbox->messages.entries && !mailbox->receives.entries)
        memory_free(map_set(&world_of(side)->unpaired, (uintptr_t)side->target, NULL));
}

static void pair(struct partitioned *side)
{
    struct arena *arena = &world_of(side)->arena;
    struct mailbox *mailbox = mailbox_of(side);
    struct match_entry *found =
        side->is_send ? match_find_receive(&mailbox->receives, side->entry.envelope, arena)
                      : match_find_message(&mailbox->messages, side->entry.envelope, arena);
    side->is_queued = !found;
    if (!found) {
        match_append(side->is_send ? &mailbox->messages : &mailbox->receives, &side->entry, arena);
        return;
    }
    side->partner = CONTAINER_OF(found, struct partitioned, entry);
    side->partner->partner = side;
    dequeue(side->partner);
}

static void release(struct task *task)
{
    struct partitioned *side = side_of(task);
    if (side->partner)
        side->partner->partner = NULL;
    if (side->is_queued)
        dequeue(side);
    datatype_unref(side->first.type);
}

struct request *partitioned_create(bool is_send, struct endpoint *endpoint,
                                   const struct span *first, int partitions, int peer, int tag)
{
    struct partitioned *side = task_create(
        sizeof *side + (size_t)partitions * sizeof(struct partition), endpoint, NULL, NULL);
    side->task.start = start;
    side->task.release = release;
    side->task.request.is_persistent = true;
    side->entry.envelope = (struct envelope){is_send ? endpoint->rank : peer, tag};
    side->first = *first;
    side->count = partitions;
    side->is_send = is_send;
    datatype_ref(first->type);
    if (peer != MPI_PROC_NULL) {
        side->target = is_send ? &endpoint->comm->peers[peer] : endpoint;
        pair(side);
    }
    return &side->task.request;
}

struct partitioned *partitioned_of(struct request *request, bool is_send)
{
    struct task *task = task_started_by(request, start);
    return task && side_of(task)->is_send == is_send ? side_of(task) : NULL;
}

int partitioned_count(const struct partitioned *side)
{
    return side->count;
}
