/* Sends, receives and probes, on the call's communicator. */
#pragma once

#include "smpi/api/status.h"

static inline MPI_Request request_handle(struct call *call, struct request *request)
{
    return call_new_handle(call, HANDLE_REQUEST, request);
}

/* MPI_MESSAGE_NO_PROC stands for null. */
MPI_Message message_handle(struct call *call, struct message *message);

/* A buffered send needs room in the attached buffer, although its data never go there. */
bool check_send_room(struct call *call, enum request_kind kind, const struct span *data, int peer);

int call_send(struct call *call, enum request_kind kind, const struct span *data, int peer,
              int tag);
int call_post(struct call *call, enum request_kind kind, const struct span *data, int peer, int tag,
              struct request **request);
struct request *call_prepare(struct call *call, enum request_kind kind, const struct span *data,
                             int peer, int tag);
int call_replace(struct call *call, const struct span *data, int target, int send_tag, int source,
                 int receive_tag, struct status *status);

int call_attach_buffer(struct call *call, void *address, int64_t bytes);
/* Returns its size. */
int64_t call_detach_buffer(struct call *call, void *address_out);

/* Whether there is a message. With `taken`, it can then be received only through that. */
bool call_probe(struct call *call, int source, int tag, enum call_style style,
                struct message **taken, struct status *status);
struct request *call_post_matched(struct call *call, const struct span *data,
                                  struct message *message);
int call_receive_matched(struct call *call, const struct span *data, struct message *message,
                         struct status *status);
