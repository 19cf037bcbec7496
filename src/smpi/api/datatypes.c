#include "smpi/api/datatypes.h"

static bool add_blocks(struct datatype *type, const struct type_layout *layout)
{
    int64_t unit = layout->in_elements ? layout->type->extent : 1;
    int64_t bytes = 0;
    if (!layout->starts)
        return !__builtin_mul_overflow(layout->stride, unit, &bytes) &&
               datatype_add(type, layout->type, layout->length, 0, layout->count, bytes);
    for (int64_t i = 0; i < layout->count; i++)
        if (__builtin_mul_overflow(layout->starts[i], unit, &bytes) ||
            !datatype_add(type, layout->types ? layout->types[i] : layout->type,
                          layout->lengths ? layout->lengths[i] : layout->length, bytes, 1, 0))
            return false;
    return true;
}

int call_make_type(struct call *call, const struct type_layout *layout,
                   const struct datatype **type)
{
    struct datatype *made = datatype_begin();
    if (!add_blocks(made, layout)) {
        datatype_destroy(made);
        return call_fail(call, MPI_ERR_ARG, "the datatype is larger than any memory");
    }
    datatype_finish(made, layout->types != NULL);
    if (layout->is_resized)
        datatype_resize(made, layout->lb, layout->extent);
    made->is_committed = layout->is_duplicate && layout->type->is_committed;
    *type = made;
    return MPI_SUCCESS;
}

MPI_Datatype datatype_handle(struct call *call, const struct datatype *type)
{
    return ((struct datatype *)type)->handle = call_new_handle(call, HANDLE_DATATYPE, type);
}

void type_commit(const struct datatype *type)
{
    if (!type->is_predefined)
        ((struct datatype *)type)->is_committed = true;
}

static bool check_packed_room(struct call *call, const struct span *data, const void *packed,
                              int64_t left)
{
    if (span_bytes(data) <= left)
        return span_bytes(data) == 0 || check_pointer(call, "the packed buffer", packed);
    call_fail(call, MPI_ERR_TRUNCATE, "the data take %ld bytes, and the packed buffer has %ld left",
              span_bytes(data), left);
    return false;
}

int call_pack(struct call *call, const struct span *data, void *packed, int64_t room,
              int64_t *position)
{
    if (!check_packed_room(call, data, packed, room - *position))
        return call->error;
    span_pack(data, 0, span_bytes(data), displaced(packed, *position));
    *position += span_bytes(data);
    return MPI_SUCCESS;
}

int call_unpack(struct call *call, const struct span *data, const void *packed, int64_t room,
                int64_t *position)
{
    if (!check_packed_room(call, data, packed, room - *position))
        return call->error;
    span_unpack(data, 0, span_bytes(data), displaced(packed, *position));
    *position += span_bytes(data);
    return MPI_SUCCESS;
}

int call_packed_size(struct call *call, int64_t count, const struct datatype *type, int64_t *bytes)
{
    if (__builtin_mul_overflow(count, type->size, bytes))
        return call_fail(call, MPI_ERR_COUNT, "the data are larger than any memory");
    return MPI_SUCCESS;
}

const struct op *call_make_op(struct call *call, struct op op)
{
    op.owner = &call->rank->process;
    return memory_duplicate(&op, sizeof op);
}
