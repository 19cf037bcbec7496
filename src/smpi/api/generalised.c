#include "smpi/api/generalised.h"

#include "smpi/api/point_to_point.h"
#include "smpi/api/status.h"
#include "smpi/core/task.h"

struct generalised {
    struct task task;
    struct request_callbacks callbacks;
    void *state;
    bool is_freed;
};

static void leave_to_program(struct task *task)
{
    (void)task;
}

bool request_is_generalised(struct request *request)
{
    return task_started_by(request, leave_to_program) != NULL;
}

static struct generalised *generalised_of(struct request *request)
{
    return CONTAINER_OF(request, struct generalised, task.request);
}

static bool is_driven(const struct generalised *own)
{
    return own->callbacks.poll || own->callbacks.wait;
}

struct request *call_start_generalised(struct call *call, const struct request_callbacks *callbacks,
                                       void *state)
{
    struct generalised *own = task_create(sizeof *own, comm_self(call->rank), NULL, NULL);
    own->task.start = leave_to_program;
    own->callbacks = *callbacks;
    own->state = state;
    job_of(call->rank)->driven_requests += is_driven(own);
    request_start(&own->task.request, NONBLOCKING);
    return &own->task.request;
}

MPIX_Grequest_class call_make_request_class(struct call *call, struct request_callbacks callbacks)
{
    return call_new_handle(call, HANDLE_REQUEST_CLASS,
                           memory_duplicate(&callbacks, sizeof callbacks));
}

int call_start_of_class(struct call *call, MPIX_Grequest_class handle, void *state,
                        struct request **request)
{
    const struct request_callbacks *callbacks = call_object(call, HANDLE_REQUEST_CLASS, handle);
    if (callbacks)
        *request = call_start_generalised(call, callbacks, state);
    else
        fail_on_handle(call, "greq_class", handle, MPI_ERR_ARG);
    return call->error;
}

int call_complete_generalised(struct call *call, struct request *request, MPI_Request handle)
{
    if (!request_is_generalised(request) || request->state != REQUEST_PENDING)
        return call_fail(call, MPI_ERR_REQUEST, "request is not a pending generalised request");
    job_of(call->rank)->driven_requests -= is_driven(generalised_of(request));
    request_complete(request);
    return generalised_of(request)->is_freed ? generalised_free(call, request, handle)
                                             : MPI_SUCCESS;
}

static int judge(struct call *call, const char *callback, int error)
{
    return error ? call_fail(call, error, "the request's %s has failed", callback) : MPI_SUCCESS;
}

/* Fortran's callbacks take every argument by address, and last that of their error code. */
typedef void fortran_callback(void *state, void *second, void *third);

static int call_fortran(any_function *callback, struct generalised *own, void *argument)
{
    int error = MPI_SUCCESS;
    ((fortran_callback *)callback)(own->state, argument ? argument : &error, &error);
    return error;
}

struct status generalised_query(struct call *call, struct request *request)
{
    struct generalised *own = generalised_of(request);
    struct status status = EMPTY_STATUS;
    MPI_Status given = {0};
    status_store(&status, &given);
    call_resume(call);
    int error = own->callbacks.in_fortran
                    ? call_fortran((any_function *)own->callbacks.query, own, &given)
                    : own->callbacks.query(own->state, &given);
    check_status(call, "status", &given, &status);
    status.error = judge(call, "query_fn", error);
    return status;
}

int generalised_cancel(struct call *call, struct request *request)
{
    struct generalised *own = generalised_of(request);
    int is_complete = request->state == REQUEST_COMPLETE;
    call_resume(call);
    return judge(call, "cancel_fn",
                 own->callbacks.in_fortran
                     ? call_fortran((any_function *)own->callbacks.cancel, own, &is_complete)
                     : own->callbacks.cancel(own->state, is_complete));
}

int generalised_free(struct call *call, struct request *request, MPI_Request handle)
{
    struct generalised *own = generalised_of(request);
    own->is_freed = true;
    if (request->state == REQUEST_PENDING)
        return MPI_SUCCESS;
    request_handle_drop(call, handle);
    call_resume(call);
    int error = own->callbacks.in_fortran
                    ? call_fortran((any_function *)own->callbacks.free, own, NULL)
                    : own->callbacks.free(own->state);
    request->state = REQUEST_INACTIVE;
    request_free(request);
    return judge(call, "free_fn", error);
}

bool generalised_drive(struct call *call, struct request *request, enum call_style style)
{
    struct generalised *own = generalised_of(request);
    MPI_Status ignored = {0};
    call_resume(call);
    /* Polling comes first: waiting for one request could hold back another that it needs. */
    if (own->callbacks.poll)
        judge(call, "poll_fn", own->callbacks.poll(own->state, &ignored));
    else if (own->callbacks.wait && style == BLOCKING)
        judge(call, "wait_fn", own->callbacks.wait(1, &own->state, 0, &ignored));
    return is_driven(own);
}
