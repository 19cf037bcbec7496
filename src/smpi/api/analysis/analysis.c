#include "smpi/api/analysis/analysis.h"

#include "base/text.h"
#include "smpi/api/analysis/buffers.h"
#include "smpi/api/analysis/leaks.h"
#include "smpi/api/analysis/signatures.h"
#include "smpi/colls/coll.h"
#include "smpi/core/inspector.h"
#include "smpi/core/message.h"

struct analysis {
    struct inspector inspector;
    struct leaks leaks;
    struct buffer_book *books; /* one for each rank */
    struct map uses;           /* by request; by rank, for a collective that has yet to make one */
    /* A reference to the type of each buffered message, and of each meeting's first member. It goes
     * when another comes to the same address. */
    struct map types;
};

static struct analysis *analysis_of(const struct rank *rank)
{
    return CONTAINER_OF(rank->world->inspector, struct analysis, inspector);
}

static bool is_pedantic(const struct rank *rank)
{
    return rank->world->config->pedantic;
}

static struct buffer_use *use_of(const struct rank *rank, const void *key)
{
    return map_get(&analysis_of(rank)->uses, (uintptr_t)key);
}

static struct buffer_use *swap_use(const struct rank *rank, const void *key, struct buffer_use *use)
{
    return map_set(&analysis_of(rank)->uses, (uintptr_t)key, use);
}

static struct buffer_use *new_use(struct rank *rank)
{
    return buffer_use_create(rank, &analysis_of(rank)->books[rank->process.index]);
}

/* Null if it moves no data of the program's. */
static struct buffer_use *new_use_by(const struct request *request)
{
    if (request->kind == REQUEST_TASK || request->entry.envelope.source == MPI_PROC_NULL)
        return NULL;
    struct buffer_use *use = new_use(request->endpoint->owner);
    buffer_use_add(use, request->data, request->kind == REQUEST_RECEIVE);
    return use;
}

/* For a call that keeps no buffer once it has returned. */
static void check_in_passing(struct buffer_use *use)
{
    if (use)
        buffer_use_claim(use);
    buffer_use_destroy(use);
}

static void inspect_start(struct request *request)
{
    const struct rank *rank = request->endpoint->owner;
    if (request->channel != CHANNEL_PROGRAM)
        return;
    if (request->kind == SEND_STANDARD && rank->world->config->buffering == BUFFERING_ZERO)
        request->kind = SEND_SYNCHRONOUS;
    if (is_pedantic(rank))
        check_in_passing(new_use_by(request));
}

static void inspect_pair(const struct request *send, const struct request *receive)
{
    if (send->channel != CHANNEL_PROGRAM || !is_pedantic(send->endpoint->owner) ||
        send->entry.envelope.source == MPI_PROC_NULL)
        return;
    struct buffer_use *use = new_use_by(receive);
    if (use)
        buffer_use_add(use, send->data, false);
    check_in_passing(use);
}

static void keep_type(const struct rank *rank, const void *holder, const struct datatype *type)
{
    datatype_ref(type);
    const struct datatype *stale =
        map_set(&analysis_of(rank)->types, (uintptr_t)holder, (void *)type);
    if (stale)
        datatype_unref(stale);
}

static const struct datatype *kept_type(const struct rank *rank, const void *holder)
{
    return map_get(&analysis_of(rank)->types, (uintptr_t)holder);
}

static void inspect_buffering(const struct message *message)
{
    keep_type(message->to->owner, message, message->data.type);
}

/* A send has found a receive waiting. */
static void match_send(const struct request *receive, const struct request *send)
{
    struct type_clash clash;
    if (!signatures_clash(send->data.type, receive->data.type,
                          min_int64(span_bytes(&send->data), span_bytes(&receive->data)), &clash))
        return;
    const struct rank *receiver = receive->endpoint->owner;
    const struct buffer_use *use = use_of(receiver, receive);
    /* A task's receive has nothing to do with the call that its rank is in now. */
    bool is_in_call = !receive->waiter || receive->waiter->actor == &receiver->actor;
    struct call_site site = use          ? use->site
                            : is_in_call ? rank_call_site(receiver)
                                         : (struct call_site){"a nonblocking call"};
    rank_fail(send->endpoint->owner, EXIT_RUN_FAILED,
              "sends %s as element %ld, which rank %d receives as %s in %s", clash.first->name,
              clash.element, receiver->process.index, clash.second->name, call_site_text(site));
}

static void match_message(const struct request *receive, const struct message *message)
{
    struct rank *receiver = receive->endpoint->owner;
    struct type_clash clash;
    if (!signatures_clash(message->sender ? message->data.type : kept_type(receiver, message),
                          receive->data.type, min_int64(message->bytes, span_bytes(&receive->data)),
                          &clash))
        return;
    rank_fail(receiver, EXIT_RUN_FAILED, "receives %s as element %ld, which rank %d %s as %s",
              clash.second->name, clash.element,
              message->to->comm->peers[message->entry.envelope.source].owner->process.index,
              call_site_text((struct call_site){"sent", message->sent_from}), clash.first->name);
}

static void inspect_match(const struct request *receive, const struct request *send,
                          const struct message *message)
{
    if (!is_pedantic(receive->endpoint->owner))
        return;
    if (send)
        match_send(receive, send);
    else
        match_message(receive, message);
}

void analysis_setup(struct job *job)
{
    struct world *world = &job->world;
    const struct config *config = world->config;
    if (!config->pedantic && config->listed_leaks <= 0 && config->buffering != BUFFERING_ZERO)
        return;
    struct analysis *analysis = memory_zeroed(1, sizeof *analysis);
    analysis->inspector =
        (struct inspector){inspect_start, inspect_pair, inspect_buffering, inspect_match};
    analysis->books = memory_zeroed((size_t)world->capacity, sizeof *analysis->books);
    world->inspector = &analysis->inspector;
}

void analysis_note_handle(struct rank *rank, const char *call_name, int handle)
{
    if (rank->world->config->listed_leaks > 0)
        leaks_note(&analysis_of(rank)->leaks, call_name, handle);
    const struct request *request = rank_object(rank, HANDLE_REQUEST, handle);
    if (!request || !is_pedantic(rank))
        return;
    struct buffer_use *use =
        request->kind == REQUEST_TASK ? swap_use(rank, rank, NULL) : new_use_by(request);
    swap_use(rank, request, use);
    if (use && !request->is_persistent)
        buffer_use_begin(use);
}

void analysis_forget_handle(struct rank *rank, int handle)
{
    leaks_forget(&analysis_of(rank)->leaks, handle);
    const struct request *request = rank_object(rank, HANDLE_REQUEST, handle);
    if (request)
        buffer_use_destroy(swap_use(rank, request, NULL));
}

void analysis_note_start(struct rank *rank, const struct request *request)
{
    struct buffer_use *use = use_of(rank, request);
    if (use)
        buffer_use_begin(use);
}

void analysis_note_completion(struct rank *rank, const struct request *request)
{
    struct buffer_use *use = use_of(rank, request);
    if (use)
        buffer_use_end(use);
}

static void check_signature(struct endpoint *endpoint, int operation, const struct datatype *type,
                            int64_t bytes)
{
    const struct meeting *meeting = endpoint->next_meeting;
    struct type_clash clash;
    if (meeting->joined == 0)
        keep_type(endpoint->owner, meeting, type);
    else if (meeting->operation == operation && meeting->terms.bytes == bytes &&
             signatures_clash(type, kept_type(endpoint->owner, meeting), bytes, &clash))
        meeting_refuse(
            meeting, endpoint->owner,
            text_format("gives %s as element %ld, unlike", clash.first->name, clash.element),
            text_format(" with %s", clash.second->name));
}

static void add_blocks(struct buffer_use *use, const struct blocks *blocks, bool is_written)
{
    for (int block = 0; blocks->counts && block < blocks->number; block++)
        buffer_use_add(use, block_at(blocks, block), is_written);
    if (!blocks->counts)
        buffer_use_add(use, blocks->span, is_written);
}

void analysis_note_collective(struct endpoint *endpoint, int operation,
                              const struct coll_args *args, const struct datatype *type,
                              int64_t common_bytes, bool gives_request)
{
    struct rank *rank = endpoint->owner;
    if (!is_pedantic(rank))
        return;
    if (common_bytes > 0)
        check_signature(endpoint, operation, type, common_bytes);
    struct buffer_use *use = new_use(rank);
    bool reduces_in_place = args->op && args->send.span.address == args->receive.span.address;
    if (!reduces_in_place)
        add_blocks(use, &args->send, false);
    if (operation != COLL_EXSCAN || endpoint->rank > 0)
        add_blocks(use, &args->receive, operation != COLL_BCAST || endpoint->rank != args->root);
    if (gives_request)
        buffer_use_destroy(swap_use(rank, rank, use));
    else
        check_in_passing(use);
}

void analysis_note_access(struct rank *rank, const struct span *from, const struct span *to)
{
    struct type_clash clash;
    if (is_pedantic(rank) && signatures_clash(from->type, to->type, span_bytes(from), &clash))
        rank_fail(rank, EXIT_RUN_FAILED, "moves element %ld from %s to %s", clash.element,
                  clash.first->name, clash.second->name);
}

char *analysis_explain_leaks(struct job *job)
{
    return job->world.inspector ? leaks_explain(&analysis_of(job->world.ranks)->leaks, job) : NULL;
}
