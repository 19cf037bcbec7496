#include "smpi/core/request.h"

#include "smpi/core/board.h"
#include "smpi/core/message.h"
#include "smpi/core/poll.h"
#include "smpi/core/task.h"
#include "smpi/core/timing.h"

struct request *request_create(enum request_kind kind, struct endpoint *endpoint,
                               const struct span *data, int peer, int tag)
{
    struct request *request = arena_allocate(&endpoint->comm->world->arena, sizeof *request);
    request_init(request, kind, endpoint, CHANNEL_PROGRAM, data, peer, tag);
    request->message = NULL;
    request->can_cancel = true;
    endpoint->comm->references++;
    datatype_ref(data->type);
    return request;
}

void request_free(struct request *request)
{
    board_forget(request);
    if (UNLIKELY(request->endpoint->comm->world->records_posts))
        stream_abandon(request);
    if (UNLIKELY(request->state == REQUEST_PENDING)) {
        request->is_abandoned = true;
        request->endpoint->owner->abandoned_sends += request->kind != REQUEST_RECEIVE;
        return;
    }
    if (UNLIKELY(request->kind == REQUEST_TASK)) {
        task_destroy(request);
        return;
    }
    request_let_message_go(request);
    struct comm *comm = request->endpoint->comm;
    datatype_unref(request->data.type);
    arena_free(&comm->world->arena, request, sizeof *request);
    comm_unref(comm);
}

static inline void take_on_overhead(struct waiter *waiter, struct request *request)
{
    if (UNLIKELY(request->overhead > 0)) {
        double now = request->endpoint->comm->world->sim.now;
        waiter->busy_until = max_double(waiter->busy_until, now) + request->overhead;
        request->overhead = 0;
    }
}

static inline void watch(struct waiter *waiter, struct request *request)
{
    if (request->state != REQUEST_PENDING) {
        take_on_overhead(waiter, request);
    } else if (request->waiter != waiter) {
        request->waiter = waiter;
        waiter->missing++;
    }
}

static inline void block(struct waiter *waiter, struct sim *sim)
{
    waiter->actor = sim->running;
    while (waiter->missing > 0)
        actor_block(waiter->actor);
    if (UNLIKELY(waiter->busy_until > 0))
        rank_pay_overhead(actor_rank(waiter->actor), waiter->busy_until - sim->now);
}

void request_complete(struct request *request)
{
    request->state = REQUEST_COMPLETE;
    board_notice(request);
    struct waiter *waiter = request->waiter;
    if (waiter) {
        request->waiter = NULL;
        take_on_overhead(waiter, request);
        if (--waiter->missing == 0)
            actor_wake(waiter->actor);
        return;
    }
    struct rank *owner = request->endpoint->owner;
    rank_notify(owner);
    if (UNLIKELY(request->is_abandoned)) {
        owner->abandoned_sends -= request->kind != REQUEST_RECEIVE;
        request_free(request);
    }
}

inline void request_wait(struct request *request)
{
    request_wait_all(&request, 1, request->endpoint->comm->world);
}

inline void request_wait_all(struct request *const *requests, size_t count, struct world *world)
{
    struct waiter waiter = {0};
    for (size_t i = 0; i < count; i++)
        if (requests[i])
            watch(&waiter, requests[i]);
    block(&waiter, &world->sim);
    if (UNLIKELY(world->records_posts))
        stream_completions(requests, count, world);
}
