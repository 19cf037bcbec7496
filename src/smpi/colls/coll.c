#include "smpi/colls/coll.h"

#include "smpi/core/message.h"
#include "smpi/core/record.h"

static struct arena *arena_of(const struct coll_call *call)
{
    return &call->endpoint->comm->world->arena;
}

static int comm_rank(const struct coll *coll, int peer)
{
    return coll->members && peer != MPI_PROC_NULL ? coll->members[peer] : peer;
}

static void note_error(struct coll *coll, int error)
{
    if (error != MPI_SUCCESS)
        coll->call->error = error;
}

void coll_send(struct coll *coll, int peer, struct span data)
{
    message_send(coll->call->endpoint, CHANNEL_COLLECTIVE, &data, comm_rank(coll, peer),
                 coll->call->tag, SEND_STANDARD);
}

void coll_receive(struct coll *coll, int peer, struct span data)
{
    note_error(coll, message_receive(coll->call->endpoint, CHANNEL_COLLECTIVE, &data,
                                     comm_rank(coll, peer), coll->call->tag)
                         .error);
}

void coll_exchange(struct coll *coll, int target, struct span out, int source, struct span in)
{
    int tag = coll->call->tag;
    note_error(coll,
               message_exchange(coll->call->endpoint, CHANNEL_COLLECTIVE, &out,
                                comm_rank(coll, target), tag, &in, comm_rank(coll, source), tag)
                   .error);
}

static void post(struct coll *coll, enum request_kind kind, int peer, const struct span *data)
{
    struct coll_call *call = coll->call;
    struct request *request = arena_allocate(arena_of(call), sizeof *request);
    request_init(request, kind, call->endpoint, CHANNEL_COLLECTIVE, data, comm_rank(coll, peer),
                 call->tag);
    request_start(request, LENDING);
    if (kind != REQUEST_RECEIVE && request->state == REQUEST_COMPLETE && !request->message) {
        if (UNLIKELY(call->endpoint->comm->world->records_posts))
            stream_abandon(request);
        arena_free(arena_of(call), request, sizeof *request);
        return;
    }
    if (call->posted_count == call->posted_room) {
        call->posted_room = 4 * call->posted_room + 6;
        struct request **larger = coll_allocate(coll, call->posted_room * sizeof(struct request *));
        for (size_t i = 0; i < call->posted_count; i++)
            larger[i] = call->posted[i];
        call->posted = larger;
    }
    call->posted[call->posted_count++] = request;
}

void coll_post_send(struct coll *coll, int peer, struct span data)
{
    post(coll, SEND_STANDARD, peer, &data);
}

void coll_post_receive(struct coll *coll, int peer, struct span data)
{
    post(coll, REQUEST_RECEIVE, peer, &data);
}

void coll_wait(struct coll *coll)
{
    struct coll_call *call = coll->call;
    request_wait_all(call->posted, call->posted_count, call->endpoint->comm->world);
    while (call->posted_count > 0) {
        struct request *request = call->posted[--call->posted_count];
        note_error(coll, request->status.error);
        if (request->kind != REQUEST_RECEIVE)
            request_reclaim(request);
        arena_free(arena_of(call), request, sizeof *request);
    }
}

struct expected {
    struct request request;
    struct expected *next;
};

const struct request *coll_expect(struct coll *coll, int peer, struct span data)
{
    struct coll_call *call = coll->call;
    struct expected *expected = arena_allocate(arena_of(call), sizeof *expected);
    expected->next = NULL;
    *(call->first_expected ? &call->last_expected->next : &call->first_expected) = expected;
    call->last_expected = expected;
    request_init(&expected->request, REQUEST_RECEIVE, call->endpoint, CHANNEL_COLLECTIVE, &data,
                 comm_rank(coll, peer), call->tag);
    request_start(&expected->request, NONBLOCKING);
    return &expected->request;
}

void coll_await(struct coll *coll)
{
    struct expected *oldest = coll->call->first_expected;
    request_wait(&oldest->request);
    note_error(coll, oldest->request.status.error);
    coll->call->first_expected = oldest->next;
    arena_free(arena_of(coll->call), oldest, sizeof *oldest);
}

static void watch_expected(const struct coll_call *call, struct waiter *waiter)
{
    for (struct expected *expected = call->first_expected; expected; expected = expected->next)
        if (expected->request.state == REQUEST_PENDING)
            expected->request.waiter = waiter;
}

void coll_await_any(struct coll *coll)
{
    struct waiter waiter = {coll->call->endpoint->comm->world->sim.running, .missing = 1};
    watch_expected(coll->call, &waiter);
    while (waiter.missing > 0)
        actor_block(waiter.actor);
    watch_expected(coll->call, NULL);
    struct world *world = coll->call->endpoint->comm->world;
    for (struct expected *expected = coll->call->first_expected; expected;
         expected = expected->next)
        if (world->records_posts && expected->request.state == REQUEST_COMPLETE)
            stream_completions(&(struct request *){&expected->request}, 1, world);
}

void coll_whisper(struct coll *coll, int peer, struct span data)
{
    message_send(coll->call->endpoint, CHANNEL_COLLECTIVE, &data, comm_rank(coll, peer),
                 coll->call->tag, SEND_INSTANT);
}

void coll_begin_dealing(struct coll *coll, const struct coll_args *args)
{
    for (int step = 1; step < coll->size && !args->receive.span.type->is_phantom; step++) {
        int peer = wrapped(coll, coll->rank + step);
        coll_expect(coll, peer, block_at(&args->receive, peer));
        coll_whisper(coll, peer, block_at(&args->send, peer));
    }
}

void coll_end_dealing(struct coll *coll)
{
    while (coll->call->first_expected) {
        coll->call->first_expected->request.overhead = 0;
        coll_await(coll);
    }
}

void coll_copy(struct coll *coll, struct span to, struct span from)
{
    if (span_bytes(&from) > span_bytes(&to))
        note_error(coll, MPI_ERR_TRUNCATE);
    if (to.address != from.address || to.type != from.type)
        span_copy(&to, &from, min_int64(span_bytes(&to), span_bytes(&from)));
}

void coll_hand_over(struct coll *coll, int from, struct span out, int to, struct span in)
{
    if (coll->rank == from && from == to)
        coll_copy(coll, in, out);
    else if (coll->rank == from)
        coll_send(coll, to, out);
    else if (coll->rank == to)
        coll_receive(coll, from, in);
}

void coll_combine(struct coll *coll, const struct op *op, struct span mine, struct span theirs,
                  bool theirs_come_first)
{
    /* Even with a commutative operation, two ranks that combine the same pair must get the same
     * bits: the maximum of 0 and -0, or of a NaN, depends on the order. */
    if (theirs_come_first || op->kind == OP_SUM) {
        op_apply(op, &theirs, &mine);
    } else {
        op_apply(op, &mine, &theirs);
        coll_copy(coll, mine, theirs);
    }
}

void *coll_allocate(struct coll *coll, size_t bytes)
{
    return arena_list_add(arena_of(coll->call), &coll->call->scratch, bytes);
}

void coll_call_end(struct coll_call *call)
{
    arena_list_free(arena_of(call), call->scratch);
}
