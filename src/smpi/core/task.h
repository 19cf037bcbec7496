/* A request whose work is a function. That runs on a side actor of its own, so it progresses while
 * its rank computes, and may block in anything but rank_listen() and rank_settle(). Its rank need
 * not be resident meanwhile. A stack is borrowed from the pool for the time of each run. */
#pragma once

#include "smpi/core/request.h"

/* The first member of a larger struct, which holds what the work needs. */
struct task {
    struct request request;
    struct actor actor;
    int (*work)(struct task *task);     /* returns an error class, and may fill in the status */
    void (*release)(struct task *task); /* when the request is freed; may be null */
    void (*start)(struct task *task);   /* if set, there is no actor: it sees to the completion */
    void (*cancel)(struct task *task);  /* may be null */
    struct mirror *mirrors;
    struct arena_list *memory; /* freed with it; holds the task itself */
};

/* An inactive request, to be given to request_start(). The `bytes` after the task are zeros. It
 * takes over the list *kept, such as a call's temporaries; `kept` may be null. */
void *task_create(size_t bytes, struct endpoint *endpoint, int (*work)(struct task *task),
                  struct arena_list **kept);

/* The work has been given `copy`, the packed bytes of the program's `data`. Each run then starts by
 * refreshing the copy and, if it `is_written`, ends by unpacking it. The task takes over the copy
 * and the reference to the type. */
void task_mirror(struct request *request, struct span data, void *copy, bool is_written);

/* Null unless the request is a task with this `start`. */
static inline struct task *task_started_by(struct request *request,
                                           void (*start)(struct task *task))
{
    struct task *task = CONTAINER_OF(request, struct task, request);
    return request->kind == REQUEST_TASK && task->start == start ? task : NULL;
}

/* For request_start(), request_cancel() and request_free(). */
void task_start(struct request *request);
void task_cancel(struct request *request);
void task_destroy(struct request *request);

/* The rank for which an actor works, be it the rank's own or a task's. */
struct rank *actor_rank(struct actor *actor);
