#include "smpi/core/task.h"

struct mirror {
    struct span data;
    void *copy;
    bool is_written;
    struct mirror *next;
};

static struct task *task_of(struct request *request)
{
    return CONTAINER_OF(request, struct task, request);
}

void *task_create(size_t bytes, struct endpoint *endpoint, int (*work)(struct task *task),
                  struct arena_list **kept)
{
    struct arena_list *memory = kept ? *kept : NULL;
    if (kept)
        *kept = NULL;
    struct task *task = arena_list_add(&endpoint->comm->world->arena, &memory, bytes);
    memset(task, 0, bytes);
    task->work = work;
    task->memory = memory;
    struct span nothing = span_phantom(0);
    request_init(&task->request, REQUEST_TASK, endpoint, CHANNEL_PROGRAM, &nothing, MPI_ANY_SOURCE,
                 MPI_ANY_TAG);
    endpoint->comm->references++;
    return task;
}

void task_mirror(struct request *request, struct span data, void *copy, bool is_written)
{
    struct task *task = task_of(request);
    struct mirror *mirror =
        arena_list_add(&request->endpoint->comm->world->arena, &task->memory, sizeof *mirror);
    *mirror = (struct mirror){data, copy, is_written, task->mirrors};
    task->mirrors = mirror;
}

static void run_task(struct actor *actor)
{
    struct task *task = CONTAINER_OF(actor, struct task, actor);
    for (const struct mirror *mirror = task->mirrors; mirror; mirror = mirror->next)
        span_pack(&mirror->data, 0, span_bytes(&mirror->data), mirror->copy);
    task->request.status.error = task->work(task);
    for (const struct mirror *mirror = task->mirrors; mirror; mirror = mirror->next)
        if (mirror->is_written)
            span_unpack(&mirror->data, 0, span_bytes(&mirror->data), mirror->copy);
    struct actor last = *actor; /* completion frees a task that the program has abandoned */
    request_complete(&task->request);
    actor_exit(&last);
}

void task_start(struct request *request)
{
    struct task *task = task_of(request);
    request->state = REQUEST_PENDING;
    if (task->start)
        task->start(task);
    else
        actor_start(&task->actor, &request->endpoint->comm->world->sim, run_task);
}

void task_cancel(struct request *request)
{
    struct task *task = task_of(request);
    if (task->cancel && request->state == REQUEST_PENDING)
        task->cancel(task);
}

void task_destroy(struct request *request)
{
    struct task *task = task_of(request);
    struct comm *comm = request->endpoint->comm;
    if (task->release)
        task->release(task);
    for (const struct mirror *mirror = task->mirrors; mirror; mirror = mirror->next) {
        datatype_unref(mirror->data.type);
        memory_free(mirror->copy);
    }
    arena_list_free(&comm->world->arena, task->memory);
    comm_unref(comm);
}

struct rank *actor_rank(struct actor *actor)
{
    return actor->body == run_task
               ? CONTAINER_OF(actor, struct task, actor)->request.endpoint->owner
               : CONTAINER_OF(actor, struct rank, actor);
}
