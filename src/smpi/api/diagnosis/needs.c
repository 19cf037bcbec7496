#include "smpi/api/diagnosis/needs.h"

#include "base/text.h"
#include "smpi/api/diagnosis/window_needs.h"
#include "smpi/api/diagnosis/wording.h"
#include "smpi/core/task.h"

#include <stdlib.h>

struct gathering {
    struct needs needs;
    struct map given;     /* the requests that are arguments of the calls under way */
    struct map absentees; /* of the communicator at hand: by a meeting's tag, an endpoint */
};

static void add(struct gathering *gathering, struct need need)
{
    need.order = gathering->needs.list.count;
    vector_push(&gathering->needs.list, need);
}

static const struct rank *peer_of(const struct endpoint *endpoint, int peer)
{
    return peer >= 0 && peer < endpoint->comm->peer_count ? endpoint->comm->peers[peer].owner
                                                          : NULL;
}

static bool is_absent(const struct endpoint *member, int meeting_tag)
{
    return member->next_meeting->tag <= meeting_tag;
}

/* Null if all have come. */
static const struct rank *first_absent(struct gathering *gathering, struct comm *comm, int tag)
{
    struct endpoint *end = comm->endpoints + comm->size;
    struct endpoint *member = map_get(&gathering->absentees, (uint64_t)tag);
    if (!member) {
        for (member = comm->endpoints; member < end && !is_absent(member, tag);)
            member++;
        map_set(&gathering->absentees, (uint64_t)tag, member);
    }
    return member < end ? member->owner : NULL;
}

static bool is_awaited(const struct gathering *gathering, const struct request *request)
{
    const struct rank *owner = request->endpoint->owner;
    if (request->waiter && request->waiter->actor != &owner->actor)
        request = &CONTAINER_OF(request->waiter->actor, struct task, actor)->request;
    if (request->is_abandoned && request->kind != REQUEST_RECEIVE)
        return owner->call_name && text_equals(owner->call_name, "MPI_Finalize");
    return request->waiter || map_get(&gathering->given, (uintptr_t)request);
}

static void add_request(struct gathering *gathering, const struct request *request)
{
    if (request->state != REQUEST_PENDING || !is_awaited(gathering, request))
        return;
    const struct endpoint *endpoint = request->endpoint;
    struct envelope envelope = request->entry.envelope;
    struct need need = {endpoint->owner,
                        peer_of(endpoint, envelope.source),
                        request->kind == REQUEST_RECEIVE ? NEED_MESSAGE : NEED_RECEIVER,
                        endpoint,
                        envelope.tag,
                        span_bytes(&request->data)};
    if (request->channel == CHANNEL_COLLECTIVE) {
        const struct rank *absent = first_absent(gathering, endpoint->comm, envelope.tag);
        need.kind = NEED_COLLECTIVE;
        need.peer = absent ? absent : need.peer;
    }
    add(gathering, need);
}

static void read_mailbox(struct gathering *gathering, const struct mailbox *mailbox,
                         enum channel channel)
{
    list_each (node, mailbox->receives.entries)
        add_request(gathering, CONTAINER_OF(node, struct request, entry.in_queue));
    list_each (node, mailbox->messages.entries) {
        const struct message *message = CONTAINER_OF(node, struct message, entry.in_queue);
        if (message->sender)
            add_request(gathering, message->sender);
        if (channel == CHANNEL_PROGRAM)
            vector_push(&gathering->needs.messages,
                        (struct pending_message){message, message->to->owner->process.index});
    }
}

static void note_given_requests(struct gathering *gathering, struct rank *rank)
{
    struct argument array;
    bool is_one = call_record_find(rank->call_record, ARGUMENT_REQUEST, &array);
    if (!is_one && !call_record_find(rank->call_record, ARGUMENT_REQUESTS, &array))
        return;
    size_t count = is_one ? 1 : (size_t)max_int64(array.previous_value, 0);
    const MPI_Request *handles =
        process_locate(&rank->process, (const void *)array.value, count * sizeof *handles);
    for (size_t i = 0; handles && i < count; i++) {
        struct request *request = rank_object(rank, HANDLE_REQUEST, handles[i]);
        map_set(&gathering->given, (uintptr_t)request, request);
    }
}

/* A probe is the only call with a source and no buffer that can wait. It leaves nothing in a queue.
 */
static void add_probe(struct gathering *gathering, const struct rank *rank)
{
    const struct call_record *record = rank->call_record;
    struct argument source;
    struct argument tag;
    struct argument comm;
    if (call_record_find(record, ARGUMENT_ADDRESS, &source) ||
        !call_record_find(record, ARGUMENT_SOURCE, &source) ||
        !call_record_find(record, ARGUMENT_TAG, &tag) ||
        !call_record_find(record, ARGUMENT_COMM, &comm))
        return;
    const struct endpoint *endpoint = rank_endpoint(rank, (MPI_Comm)comm.value);
    if (endpoint)
        add(gathering, (struct need){rank, peer_of(endpoint, (int)source.value), NEED_MESSAGE,
                                     endpoint, (int)tag.value});
}

static bool is_in_init(const struct rank *rank)
{
    return rank->init_stage == RANK_BEFORE_INIT && rank->call_name &&
           text_after(rank->call_name, "MPI_Init");
}

static void read_calls(struct gathering *gathering, struct world *world)
{
    struct rank *end = world->ranks + world->size;
    struct map lock_holders = {0};
    const struct rank *outside_init = world->ranks;
    while (outside_init < end && is_in_init(outside_init))
        outside_init++;
    for (struct rank *rank = world->ranks; rank < end; rank++) {
        if (is_in_init(rank))
            add(gathering, (struct need){rank, outside_init < end ? outside_init : NULL, NEED_DEED,
                                         .deed = "call MPI_Init"});
        if (rank->call_name) {
            note_given_requests(gathering, rank);
            add_probe(gathering, rank);
        }
        struct need need;
        if (window_need(rank, &lock_holders, &need))
            add(gathering, need);
    }
    map_destroy(&lock_holders);
}

static int index_of(const struct rank *rank)
{
    return rank->process.index;
}

static int compare_needs(const void *first, const void *second)
{
    const struct need *a = first;
    const struct need *b = second;
    int order = compare_int64(index_of(a->rank), index_of(b->rank));
    return order ? order : compare_int64((int64_t)a->order, (int64_t)b->order);
}

static int compare_messages(const void *first, const void *second)
{
    const struct message *a = ((const struct pending_message *)first)->message;
    const struct message *b = ((const struct pending_message *)second)->message;
    int order = compare_int64(index_of(a->to->owner), index_of(b->to->owner));
    order = order ? order : compare_int64(a->entry.envelope.source, b->entry.envelope.source);
    return order ? order : compare_int64(a->entry.envelope.tag, b->entry.envelope.tag);
}

struct needs needs_gather(struct world *world)
{
    struct gathering gathering = {0};
    read_calls(&gathering, world);
    list_each (node, world->comms) {
        const struct comm *comm = CONTAINER_OF(node, struct comm, in_world);
        for (int member = 0; member < comm->size; member++)
            for (enum channel channel = 0; channel < CHANNELS; channel++)
                read_mailbox(&gathering, &comm->endpoints[member].mailboxes[channel], channel);
        map_destroy(&gathering.absentees);
        gathering.absentees = (struct map){0};
    }
    map_destroy(&gathering.given);
    vector_sort(&gathering.needs.list, compare_needs);
    vector_sort(&gathering.needs.messages, compare_messages);
    return gathering.needs;
}

void needs_destroy(struct needs *needs)
{
    vector_free(&needs->list);
    vector_free(&needs->messages);
}

size_t needs_of(const struct needs *needs, const struct rank *rank, const struct need **first)
{
    if (needs->list.count == 0)
        return 0;
    const struct need *last =
        LAST_NOT_ABOVE(needs->list.items, needs->list.count, rank->process.index, index_of(rank));
    for (*first = last + 1; *first > needs->list.items && (*first)[-1].rank == rank;)
        --*first;
    return (size_t)(last + 1 - *first);
}

static const struct rank *sender_of(const struct message *message)
{
    return peer_of(message->to, message->entry.envelope.source);
}

const struct message *needs_near_miss(const struct needs *needs, const struct need *need)
{
    enum { MAX_LOOKED_AT = 256 };
    const struct pending_message *messages = needs->messages.items;
    if (need->kind != NEED_MESSAGE || needs->messages.count == 0)
        return NULL;
    const struct pending_message *last =
        LAST_NOT_ABOVE(messages, needs->messages.count, to, index_of(need->rank));
    for (ptrdiff_t back = 0; back < MAX_LOOKED_AT && back <= last - messages; back++) {
        const struct message *message = last[-back].message;
        if (message->to->owner != need->rank)
            break;
        int differences = (need->peer && need->peer != sender_of(message)) +
                          (need->tag != MPI_ANY_TAG && need->tag != message->entry.envelope.tag) +
                          (need->endpoint != message->to);
        if (differences == 1)
            return message;
    }
    return NULL;
}

static void word_peer(char **text, const struct rank *peer)
{
    text_append(text, peer ? "rank %d" : "any rank", peer ? index_of(peer) : 0);
}

static void word_envelope(char **text, int tag, const struct endpoint *endpoint)
{
    text_append(text, " with ");
    word_tag(text, tag);
    text_append(text, " on ");
    word_comm(text, endpoint);
}

static void word_absentees(char **text, const struct need *need)
{
    const struct comm *comm = need->endpoint->comm;
    struct rank_list list = {0};
    for (const struct endpoint *member = comm->endpoints; member < comm->endpoints + comm->size;
         member++)
        if (is_absent(member, need->tag))
            rank_list_add(&list, index_of(member->owner));
    if (list.count == 0) {
        word_peer(text, need->peer);
        text_append(text, " to do its part in a collective call");
        return;
    }
    text_append(text, list.count == 1 ? "rank " : "ranks ");
    word_rank_list(text, &list);
    text_append(text, " to make the same collective call");
}

void word_need(char **text, const struct need *need)
{
    switch (need->kind) {
    case NEED_MESSAGE:
        text_append(text, "a message from ");
        word_peer(text, need->peer);
        word_envelope(text, need->tag, need->endpoint);
        break;
    case NEED_RECEIVER:
        word_peer(text, need->peer);
        text_append(text, " to receive ");
        word_count(text, need->bytes, "byte");
        word_envelope(text, need->tag, need->endpoint);
        break;
    case NEED_COLLECTIVE:
        word_absentees(text, need);
        break;
    case NEED_DEED:
        text_append(text, need->peer ? "rank %d" : "another rank",
                    need->peer ? index_of(need->peer) : 0);
        text_append(text, " to %s", need->deed);
        break;
    }
}

void word_message(char **text, const struct message *message)
{
    word_count(text, message->bytes, "byte");
    text_append(text, " from rank %d to rank %d", index_of(sender_of(message)),
                index_of(message->to->owner));
    word_envelope(text, message->entry.envelope.tag, message->to);
    char *site = call_site_text((struct call_site){"sent", message->sent_from});
    text_append(text, message->sent_from ? ", %s" : "", site);
    memory_free(site);
}
