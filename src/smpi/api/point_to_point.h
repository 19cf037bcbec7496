/* Sends, receives and probes, on the call's communicator. */
#pragma once

#include "smpi/api/status.h"

static inline MPI_Request request_handle(struct call *call, struct request *request)
{
    call->rank->request_handles++;
    return call_new_handle(call, HANDLE_REQUEST, request);
}

/* Returns MPI_REQUEST_NULL. */
static inline MPI_Request request_handle_drop(struct call *call, MPI_Request handle)
{
    call->rank->request_handles--;
    return handle_drop(call, handle, MPI_REQUEST_NULL);
}

/* MPI_MESSAGE_NO_PROC stands for null. */
MPI_Message message_handle(struct call *call, struct message *message);

/* Starts an inactive request, of any kind. Only a buffered send can fail. */
int call_start_request(struct call *call, struct request *request, enum call_style style);

int call_send(struct call *call, enum request_kind kind, const struct span *data, int peer,
              int tag);
int call_post(struct call *call, enum request_kind kind, const struct span *data, int peer, int tag,
              struct request **request);
struct request *call_prepare(struct call *call, enum request_kind kind, const struct span *data,
                             int peer, int tag);
int call_replace(struct call *call, const struct span *data, int target, int send_tag, int source,
                 int receive_tag, struct status *status);

/* `out` is copied first if it is `in`. */
struct request *call_post_exchange(struct call *call, const struct span *out, int target,
                                   int send_tag, const struct span *in, int source,
                                   int receive_tag);

/* Whether there is a message. With `taken`, it can then be received only through that. */
bool call_probe(struct call *call, int source, int tag, enum call_style style,
                struct message **taken, struct status *status);
struct request *call_post_matched(struct call *call, const struct span *data,
                                  struct message *message);
int call_receive_matched(struct call *call, const struct span *data, struct message *message,
                         struct status *status);
