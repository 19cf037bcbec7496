#include "smpi/api/point_to_point.h"

#include "smpi/api/completion.h"
#include "smpi/core/probe.h"

MPI_Message message_handle(struct call *call, struct message *message)
{
    return message ? call_new_handle(call, HANDLE_MESSAGE, message) : MPI_MESSAGE_NO_PROC;
}

inline bool check_send_room(struct call *call, enum request_kind kind, const struct span *data,
                            int peer)
{
    int64_t room = call->rank->send_buffer.bytes;
    if (LIKELY(kind != SEND_BUFFERED) || peer == MPI_PROC_NULL ||
        (call->rank->send_buffer.address && span_bytes(data) <= room))
        return true;
    call_fail(call, MPI_ERR_BUFFER, "%ld bytes do not fit in the %ld given to MPI_Buffer_attach",
              span_bytes(data), room);
    return false;
}

inline int call_send(struct call *call, enum request_kind kind, const struct span *data, int peer,
                     int tag)
{
    if (check_send_room(call, kind, data, peer))
        message_send(call->endpoint, CHANNEL_PROGRAM, data, peer, tag, kind);
    return call->error;
}

inline int call_post(struct call *call, enum request_kind kind, const struct span *data, int peer,
                     int tag, struct request **request)
{
    if (check_send_room(call, kind, data, peer)) {
        *request = request_create(kind, call->endpoint, data, peer, tag);
        request_start(*request, NONBLOCKING);
    }
    return call->error;
}

struct request *call_prepare(struct call *call, enum request_kind kind, const struct span *data,
                             int peer, int tag)
{
    struct request *request = request_create(kind, call->endpoint, data, peer, tag);
    request->is_persistent = true;
    return request;
}

int call_replace(struct call *call, const struct span *data, int target, int send_tag, int source,
                 int receive_tag, struct status *status)
{
    int64_t bytes = span_bytes(data);
    struct span copy = span_of_bytes(call_temporary(call, (size_t)bytes), bytes);
    span_copy(&copy, data, bytes);
    *status = message_exchange(call->endpoint, CHANNEL_PROGRAM, &copy, target, send_tag, data,
                               source, receive_tag);
    return call_judge(call, status);
}

int call_attach_buffer(struct call *call, void *address, int64_t bytes)
{
    if (call->rank->send_buffer.address)
        return call_fail(call, MPI_ERR_BUFFER, "a buffer is attached already");
    call->rank->send_buffer = (struct attached_buffer){address, bytes};
    return MPI_SUCCESS;
}

int64_t call_detach_buffer(struct call *call, void *address_out)
{
    struct attached_buffer buffer = call->rank->send_buffer;
    call->rank->send_buffer = (struct attached_buffer){0};
    memcpy(address_out, &buffer.address, sizeof buffer.address);
    return buffer.bytes;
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
    *status = probe_status(message);
    if (taken) {
        probe_take(message);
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
