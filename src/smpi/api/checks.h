/* One check for each kind of parameter. A check translates its argument and returns true, or sets
 * the call's error. The common ones are inline, and their failures are not. */
#pragma once

#include "smpi/api/call.h"
#include "smpi/colls/blocks.h"
#include "smpi/comm_create.h"
#include "smpi/core/message.h"
#include "smpi/core/op.h"

#include <limits.h>

enum { TAG_UPPER_BOUND = INT_MAX };

void fail_on_handle(struct call *call, const char *name, int handle, int error) RARELY_CALLED;
void fail_on_number(struct call *call, const char *name, int64_t value, int64_t lowest,
                    int64_t highest, int error) RARELY_CALLED;
void fail_on_null(struct call *call, const char *name) RARELY_CALLED;
_Noreturn void fail_on_stage(struct call *call) RARELY_CALLED;

/* A failure, and false. The compiler must see that false, or it takes what follows a check for rare
 * too. */
#define REJECT(what, ...) (fail_on_##what(__VA_ARGS__), false)

static inline bool check_active(struct call *call)
{
    return LIKELY(call->rank->stage == RANK_ACTIVE) || REJECT(stage, call);
}

static inline bool check_pointer(struct call *call, const char *name, const void *pointer)
{
    return LIKELY(pointer) || REJECT(null, call, name);
}

static inline bool check_range(struct call *call, const char *name, int64_t value, int64_t lowest,
                               int64_t highest, int error)
{
    return LIKELY(value >= lowest && value <= highest) ||
           REJECT(number, call, name, value, lowest, highest, error);
}

static inline bool check_count(struct call *call, const char *name, int64_t count)
{
    return check_range(call, name, count, 0, INT64_MAX, MPI_ERR_COUNT);
}

/* The special ranks from `lowest` to -1 are allowed. */
static inline bool check_peer(struct call *call, const char *name, int peer, int lowest)
{
    int size = call->endpoint->comm->peer_count;
    return LIKELY(peer >= lowest && peer < size) ||
           REJECT(number, call, name, peer, 0, size - 1, MPI_ERR_RANK);
}

static inline bool check_comm(struct call *call, const char *name, MPI_Comm handle,
                              struct endpoint **endpoint)
{
    struct rank *rank = call->rank;
    if (handle == MPI_COMM_WORLD)
        *endpoint = comm_world(rank);
    else if (handle == MPI_COMM_SELF)
        *endpoint = comm_self(rank);
    else if (!(*endpoint = call_object(call, HANDLE_COMM, handle)))
        return REJECT(handle, call, name, handle, MPI_ERR_COMM);
    if (!call->endpoint)
        call->endpoint = *endpoint;
    return true;
}

/* That a communicator is, or is not, an intercommunicator. */
bool check_sides(struct call *call, const char *name, const struct endpoint *endpoint, bool inter);

static inline bool check_datatype(struct call *call, const char *name, MPI_Datatype handle,
                                  const struct datatype **type)
{
    *type = handle_is_predefined(handle) ? datatype_predefined(handle)
                                         : call_object(call, HANDLE_DATATYPE, handle);
    return LIKELY(*type) || REJECT(handle, call, name, handle, MPI_ERR_TYPE);
}

bool check_unusual_buffer(struct call *call, const char *name, const struct span *span);

static inline bool check_buffer(struct call *call, const char *name, const void *address,
                                int64_t count, const struct datatype *type, struct span *span)
{
    *span = (struct span){(char *)address, count, type, &call->rank->process};
    return LIKELY(address && address != MPI_IN_PLACE && type->is_predefined && count <= INT_MAX) ||
           check_unusual_buffer(call, name, span);
}

static inline bool check_vector(struct call *call, const char *name, const void *address,
                                int64_t count, const struct datatype *type, struct blocks *vector)
{
    *vector = (struct blocks){.repeats = true};
    return check_buffer(call, name, address, count, type, &vector->span);
}

bool check_row(struct call *call, const char *name, const void *address, int64_t count,
               const struct datatype *type, int number, struct blocks *row);
bool check_blocks(struct call *call, const char *name, const void *address, const int64_t *counts,
                  const int64_t *starts, const struct datatype *type, int number,
                  struct blocks *blocks);
bool check_typed_blocks(struct call *call, const char *name, const void *address,
                        const int64_t *counts, const int64_t *starts, const struct datatype **types,
                        int number, struct blocks *blocks);

bool check_group(struct call *call, const char *name, MPI_Group handle, struct group **group);
bool check_op(struct call *call, const char *name, MPI_Op handle, const struct op **op);
bool check_reducible(struct call *call, const char *name, const struct op *op,
                     const struct datatype *type);
bool check_request(struct call *call, const char *name, MPI_Request handle,
                   struct request **request);
/* MPI_MESSAGE_NO_PROC becomes null. */
bool check_message(struct call *call, const char *name, MPI_Message handle,
                   struct message **message);
bool check_freeable(struct call *call, const char *name, int handle);

/* Copies `count` integers of `width` bytes each. */
bool check_integers(struct call *call, const char *name, const void *array, size_t width,
                    int64_t count, int64_t lowest, const int64_t **integers);
bool check_datatypes(struct call *call, const char *name, const MPI_Datatype *handles,
                     int64_t count, const struct datatype ***types);
