#include "smpi/api/checks.h"

#include <inttypes.h>

void fail_on_handle(struct call *call, const char *name, int handle, int error)
{
    bool is_null = (handle & HANDLE_INDEX_MASK) == 0 && (uint32_t)handle >> 30 == 0;
    if (is_null && handle != 0)
        call_fail(call, error, "%s is a null handle", name);
    else
        call_fail(call, error, "%s (%#x) is no live handle of this kind", name, (unsigned)handle);
}

void fail_on_number(struct call *call, const char *name, int64_t value, int64_t lowest,
                    int64_t highest, int error)
{
    if (value < lowest && highest >= INT_MAX)
        call_fail(call, error, "%s is %" PRId64 ", which is negative", name, value);
    else
        call_fail(call, error, "%s is %" PRId64 ", outside %" PRId64 " to %" PRId64, name, value,
                  lowest, highest);
}

void fail_on_null(struct call *call, const char *name)
{
    call_fail(call, MPI_ERR_ARG, "%s is a null pointer", name);
}

void fail_on_stage(struct call *call)
{
    rank_fail(call->rank, EXIT_RUN_FAILED, "calls %s %s", call->name,
              call->rank->stage == RANK_BEFORE_INIT ? "before MPI_Init" : "after MPI_Finalize");
}

bool check_sides(struct call *call, const char *name, const struct endpoint *endpoint, bool inter)
{
    if ((endpoint->comm->remote != NULL) == inter)
        return true;
    call_fail(call, MPI_ERR_COMM, "%s is %s intercommunicator", name, inter ? "not an" : "an");
    return false;
}

bool check_unusual_buffer(struct call *call, const char *name, const struct span *span)
{
    int64_t bytes = 0;
    if (!span->type->is_committed)
        call_fail(call, MPI_ERR_TYPE, "the datatype of %s is not committed", name);
    else if (__builtin_mul_overflow(span->count, span->type->size, &bytes) ||
             bytes > INT64_MAX >> 10)
        call_fail(call, MPI_ERR_COUNT, "%s is larger than any memory", name);
    else if (span->address == MPI_IN_PLACE && bytes > 0)
        call_fail(call, MPI_ERR_BUFFER, "%s may not be MPI_IN_PLACE here", name);
    else if (!span->address && bytes > 0 && span->type->true_lb == 0)
        call_fail(call, MPI_ERR_BUFFER, "%s is a null pointer", name);
    return call->error == MPI_SUCCESS;
}

bool check_row(struct call *call, const char *name, const void *address, int64_t count,
               const struct datatype *type, int number, struct blocks *row)
{
    struct span first;
    if (!check_buffer(call, name, address, count, type, &first))
        return false;
    *row = row_of(first, number);
    return true;
}

bool check_blocks(struct call *call, const char *name, const void *address, const int64_t *counts,
                  const int64_t *starts, const struct datatype *type, int number,
                  struct blocks *blocks)
{
    *blocks = (struct blocks){.number = number, .starts = starts, .counts = counts};
    int64_t largest = 0;
    for (int i = 0; i < blocks->number; i++)
        largest = max_int64(largest, counts[i]);
    return check_buffer(call, name, address, largest, type, &blocks->span);
}

bool check_typed_blocks(struct call *call, const char *name, const void *address,
                        const int64_t *counts, const int64_t *starts, const struct datatype **types,
                        int number, struct blocks *blocks)
{
    *blocks = (struct blocks){{(char *)address, 0, datatype_byte, &call->rank->process},
                              number,
                              .starts = starts,
                              .counts = counts,
                              .types = types};
    for (int i = 0; i < blocks->number; i++) {
        struct span block = block_at(blocks, i);
        if (address == MPI_IN_PLACE)
            block.address = MPI_IN_PLACE;
        if (block.count > 0 && !check_unusual_buffer(call, name, &block))
            return false;
    }
    return true;
}

bool check_group(struct call *call, const char *name, MPI_Group handle, struct group **group)
{
    *group = handle == MPI_GROUP_EMPTY ? job_of(call->rank)->empty_group
                                       : call_object(call, HANDLE_GROUP, handle);
    return *group || REJECT(handle, call, name, handle, MPI_ERR_GROUP);
}

bool check_op(struct call *call, const char *name, MPI_Op handle, const struct op **op)
{
    *op =
        handle_is_predefined(handle) ? op_predefined(handle) : call_object(call, HANDLE_OP, handle);
    return *op || REJECT(handle, call, name, handle, MPI_ERR_OP);
}

bool check_reducible(struct call *call, const char *name, const struct op *op,
                     const struct datatype *type)
{
    if (op_accepts(op, type))
        return true;
    call_fail(call, MPI_ERR_OP, "%s is not defined on %s", name,
              type->name ? type->name : "this datatype");
    return false;
}

bool check_request(struct call *call, const char *name, MPI_Request handle,
                   struct request **request)
{
    *request = call_object(call, HANDLE_REQUEST, handle);
    return *request || REJECT(handle, call, name, handle, MPI_ERR_REQUEST);
}

bool check_message(struct call *call, const char *name, MPI_Message handle,
                   struct message **message)
{
    *message = call_object(call, HANDLE_MESSAGE, handle);
    return *message || handle == MPI_MESSAGE_NO_PROC ||
           REJECT(handle, call, name, handle, MPI_ERR_REQUEST);
}

bool check_freeable(struct call *call, const char *name, int handle)
{
    if (!handle_is_predefined(handle) || handle == MPI_GROUP_EMPTY || handle == MPI_MESSAGE_NO_PROC)
        return true;
    static const int errors[HANDLE_KINDS] = {[HANDLE_COMM] = MPI_ERR_COMM,
                                             [HANDLE_DATATYPE] = MPI_ERR_TYPE,
                                             [HANDLE_OP] = MPI_ERR_OP,
                                             [HANDLE_INFO] = MPI_ERR_INFO};
    call_fail(call, errors[handle_kind_of(handle)], "%s is predefined, and cannot be freed", name);
    return false;
}

bool check_integers(struct call *call, const char *name, const void *array, size_t width,
                    int64_t count, int64_t lowest, const int64_t **integers)
{
    if (count > 0 && !check_pointer(call, name, array))
        return false;
    int64_t *copy = call_temporary(call, (size_t)count * sizeof *copy);
    *integers = copy;
    for (int64_t i = 0; i < count; i++) {
        copy[i] = width == sizeof(int) ? ((const int *)array)[i] : ((const int64_t *)array)[i];
        if (copy[i] < lowest) {
            call_fail(call, MPI_ERR_COUNT, "%s[%" PRId64 "] is %" PRId64 ", which is negative",
                      name, i, copy[i]);
            return false;
        }
    }
    return true;
}

bool check_datatypes(struct call *call, const char *name, const MPI_Datatype *handles,
                     int64_t count, const struct datatype ***types)
{
    if (count > 0 && !check_pointer(call, name, handles))
        return false;
    *types = call_temporary(call, (size_t)count * sizeof(struct datatype *));
    for (int64_t i = 0; i < count; i++) {
        /* In a collective, programs leave the type of an empty block null. */
        bool is_blank = handles[i] == MPI_DATATYPE_NULL && call->endpoint;
        if (!check_datatype(call, name, is_blank ? MPI_UB : handles[i], &(*types)[i]))
            return false;
    }
    return true;
}
