#include "smpi/api/buffered.h"

struct attached_buffer {
    void *address;
    int64_t bytes, held;
    VECTOR(struct request *) sends;
    size_t sends_after_sweep;
};

int call_attach_buffer(struct call *call, void *address, int64_t bytes)
{
    if (call->rank->send_buffer)
        return call_fail(call, MPI_ERR_BUFFER, "a buffer is attached already");
    if (bytes > 0 && !check_pointer(call, "buffer", address))
        return call->error;
    struct attached_buffer buffer = {address, bytes};
    call->rank->send_buffer = memory_duplicate(&buffer, sizeof buffer);
    return MPI_SUCCESS;
}

/* Takes back the room of the sends that have ended. */
static void sweep(struct attached_buffer *buffer)
{
    size_t kept = 0;
    vector_each (send, &buffer->sends) {
        if ((*send)->state == REQUEST_PENDING) {
            buffer->sends.items[kept++] = *send;
        } else {
            buffer->held -= (*send)->data.count;
            memory_free((*send)->data.address);
            request_free(*send);
        }
    }
    buffer->sends_after_sweep = buffer->sends.count = kept;
}

int64_t call_detach_buffer(struct call *call, void *address_out)
{
    struct attached_buffer buffer = {0};
    if (call->rank->send_buffer)
        buffer = *call->rank->send_buffer;
    memory_free(call->rank->send_buffer);
    call->rank->send_buffer = NULL;
    request_wait_all(buffer.sends.items, buffer.sends.count, call->rank->world);
    sweep(&buffer);
    vector_free(&buffer.sends);
    call_resume(call);
    memcpy(address_out, &buffer.address, sizeof buffer.address);
    return buffer.bytes;
}

static bool check_room(struct call *call, struct attached_buffer *buffer, int64_t bytes)
{
    if (!buffer) {
        call_fail(call, MPI_ERR_BUFFER, "no buffer has been given to MPI_Buffer_attach");
        return false;
    }
    if (bytes > buffer->bytes - buffer->held || buffer->sends.count > 2 * buffer->sends_after_sweep)
        sweep(buffer);
    if (bytes <= buffer->bytes - buffer->held)
        return true;
    call_fail(call, MPI_ERR_BUFFER,
              "%ld bytes do not fit in the %ld given to MPI_Buffer_attach, of which earlier sends "
              "still hold %ld",
              bytes, buffer->bytes, buffer->held);
    return false;
}

int call_start_buffered(struct call *call, struct request *send, enum call_style style)
{
    struct attached_buffer *buffer = call->rank->send_buffer;
    struct envelope to = send->entry.envelope;
    int64_t bytes = span_bytes(&send->data);
    if (to.source != MPI_PROC_NULL && !check_room(call, buffer, bytes))
        return call->error;
    if (to.source == MPI_PROC_NULL || (double)bytes < call->rank->world->config->detached_below) {
        request_start(send, style);
        return MPI_SUCCESS;
    }
    struct span copy = span_of_bytes(memory_allocate((size_t)bytes), bytes);
    span_copy(&copy, &send->data, bytes);
    struct request *stand_in =
        request_create(SEND_BUFFERED, send->endpoint, &copy, to.source, to.tag);
    buffer->held += bytes;
    vector_push(&buffer->sends, stand_in);
    request_start(stand_in, style);
    send->status = EMPTY_STATUS;
    send->message = send->can_cancel ? stand_in->message : NULL;
    if (send->message)
        send->message->origin = send;
    send->state = REQUEST_COMPLETE;
    return MPI_SUCCESS;
}
