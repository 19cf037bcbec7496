#include "smpi/api/point_to_point.h"

#include "smpi/api/buffered.h"
#include "smpi/api/completion.h"
#include "smpi/core/probe.h"
#include "smpi/core/task.h"

MPI_Message message_handle(struct call *call, struct message *message)
{
    return message ? call_new_handle(call, HANDLE_MESSAGE, message) : MPI_MESSAGE_NO_PROC;
}

inline int call_start_request(struct call *call, struct request *request, enum call_style style)
{
    if (UNLIKELY(request->kind == SEND_BUFFERED))
        return call_start_buffered(call, request, style);
    request_start(request, style);
    return MPI_SUCCESS;
}

inline int call_send(struct call *call, enum request_kind kind, const struct span *data, int peer,
                     int tag)
{
    if (kind == SEND_BUFFERED) {
        struct request send;
        request_init(&send, kind, call->endpoint, CHANNEL_PROGRAM, data, peer, tag);
        return call_start_buffered(call, &send, BLOCKING);
    }
    message_send(call->endpoint, CHANNEL_PROGRAM, data, peer, tag, kind);
    return MPI_SUCCESS;
}

inline int call_post(struct call *call, enum request_kind kind, const struct span *data, int peer,
                     int tag, struct request **request)
{
    *request = request_create(kind, call->endpoint, data, peer, tag);
    if (UNLIKELY(call_start_request(call, *request, NONBLOCKING)))
        request_free(*request);
    return call->error;
}

struct request *call_prepare(struct call *call, enum request_kind kind, const struct span *data,
                             int peer, int tag)
{
    struct request *request = request_create(kind, call->endpoint, data, peer, tag);
    request->is_persistent = true;
    return request;
}

static struct span temporary_copy(struct call *call, const struct span *data)
{
    int64_t bytes = span_bytes(data);
    struct span copy = span_of_bytes(call_temporary(call, (size_t)bytes), bytes);
    span_copy(&copy, data, bytes);
    return copy;
}

int call_replace(struct call *call, const struct span *data, int target, int send_tag, int source,
                 int receive_tag, struct status *status)
{
    struct span copy = temporary_copy(call, data);
    *status = message_exchange(call->endpoint, CHANNEL_PROGRAM, &copy, target, send_tag, data,
                               source, receive_tag);
    return call_judge(call, status);
}

struct exchange {
    struct task task;
    struct request *send, *receive;
};

static int end_exchange(struct task *task)
{
    struct exchange *exchange = CONTAINER_OF(task, struct exchange, task);
    request_wait_all((struct request *[]){exchange->send, exchange->receive}, 2,
                     task->request.endpoint->comm->world);
    task->request.status = exchange->receive->status;
    request_free(exchange->send);
    request_free(exchange->receive);
    return task->request.status.error;
}

/* The status is the receive's, so the send is cancelled only along with that. */
static void cancel_exchange(struct task *task)
{
    struct exchange *exchange = CONTAINER_OF(task, struct exchange, task);
    request_cancel(exchange->receive);
    if (exchange->receive->status.is_cancelled)
        request_cancel(exchange->send);
}

struct request *call_post_exchange(struct call *call, const struct span *out, int target,
                                   int send_tag, const struct span *in, int source, int receive_tag)
{
    struct span sent = out == in ? temporary_copy(call, out) : *out;
    struct exchange *exchange =
        task_create(sizeof *exchange, call->endpoint, end_exchange, &call->temporaries);
    exchange->task.cancel = cancel_exchange;
    /* Not by the task, which later calls of the rank's would overtake. */
    // NOLINTNEXTLINE(readability-suspicious-call-argument)
    call_post(call, SEND_STANDARD, &sent, target, send_tag, &exchange->send);
    call_post(call, REQUEST_RECEIVE, in, source, receive_tag, &exchange->receive);
    request_start(&exchange->task.request, NONBLOCKING);
    return &exchange->task.request;
}

bool call_probe(struct call *call, int source, int tag, enum call_style style,
                struct message **taken, struct status *status)
{
    *status = EMPTY_STATUS;
    if (source == MPI_PROC_NULL) {
        status->source = MPI_PROC_NULL;
        return true;
    }
    struct message *message = style == BLOCKING ? probe_until_found(call->endpoint, source, tag)
                                                : probe_once(call->endpoint, source, tag);
    if (!message)
        return false;
    record_probed(call->rank);
    *status = probe_status(message);
    if (taken) {
        message_dequeue(message);
        *taken = message;
    }
    return true;
}

struct request *call_post_matched(struct call *call, const struct span *data,
                                  struct message *message)
{
    call->endpoint = message ? message->to : comm_self(call->rank);
    struct request *request =
        request_create(REQUEST_RECEIVE, call->endpoint, data, MPI_PROC_NULL, MPI_ANY_TAG);
    if (message)
        request_start_matched(request, message);
    else
        request_start(request, NONBLOCKING);
    return request;
}

int call_receive_matched(struct call *call, const struct span *data, struct message *message,
                         struct status *status)
{
    struct request *request = call_post_matched(call, data, message);
    request_wait(request);
    *status = request->status;
    call_blame_comm(call, request);
    request_free(request);
    return call_judge(call, status);
}
