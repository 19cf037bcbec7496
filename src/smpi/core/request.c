#include "smpi/core/request.h"

#include "smpi/core/poll.h"

struct request *request_create(enum request_kind kind, struct endpoint *endpoint,
                               const struct span *data, int peer, int tag)
{
    struct request *request = arena_allocate(&endpoint->comm->world->arena, sizeof *request);
    request_init(request, kind, endpoint, CHANNEL_PROGRAM, data, peer, tag);
    endpoint->comm->references++;
    datatype_ref(data->type);
    return request;
}

void request_free(struct request *request)
{
    if (UNLIKELY(request->state == REQUEST_PENDING)) {
        request->is_abandoned = true;
        request->endpoint->owner->abandoned_sends += request->kind != REQUEST_RECEIVE;
        return;
    }
    struct comm *comm = request->endpoint->comm;
    datatype_unref(request->data.type);
    arena_free(&comm->world->arena, request, sizeof *request);
    comm_unref(comm);
}

void request_complete(struct request *request)
{
    request->state = REQUEST_COMPLETE;
    struct waiter *waiter = request->waiter;
    if (waiter) {
        request->waiter = NULL;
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
    struct sim *sim = &request->endpoint->comm->world->sim;
    struct waiter waiter = {0};
    waiter_watch(&waiter, request);
    waiter_block(&waiter, sim);
    if (UNLIKELY(request->overhead > 0)) {
        actor_sleep(sim->running, request->overhead);
        request->overhead = 0;
    }
}

inline void request_wait_all(struct request *const *requests, size_t count, struct world *world)
{
    /* An overhead overlaps with the later transfers. Without any, one wake-up is enough. */
    struct waiter waiter = {0};
    for (size_t i = 0; i < count; i++) {
        if (requests[i] && UNLIKELY(world->has_overheads))
            request_wait(requests[i]);
        else if (requests[i])
            waiter_watch(&waiter, requests[i]);
    }
    waiter_block(&waiter, &world->sim);
}

size_t request_wait_any(struct request *const *requests, size_t count, struct world *world)
{
    for (;;) {
        for (size_t i = 0; i < count; i++)
            if (requests[i] && requests[i]->state == REQUEST_COMPLETE)
                return i;
        struct waiter waiter = {0};
        for (size_t i = 0; i < count; i++)
            if (requests[i])
                waiter_watch(&waiter, requests[i]);
        if (waiter.missing == 0)
            return count;
        waiter.missing = 1;
        waiter_block(&waiter, &world->sim);
        for (size_t i = 0; i < count; i++)
            if (requests[i])
                requests[i]->waiter = NULL;
    }
}
