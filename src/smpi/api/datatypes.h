/* Derived datatypes, packing, and the program's own operations. */
#pragma once

#include "smpi/api/checks.h"

/* What every constructor comes down to: `count` blocks. Each array replaces the scalar before
 * it. */
struct type_layout {
    int64_t count;
    int64_t length;
    const int64_t *lengths;
    int64_t stride;
    const int64_t *starts;
    const struct datatype *type;
    const struct datatype **types;
    bool in_elements; /* strides and starts count extents of `type`, not bytes */
    bool is_duplicate, is_resized;
    int64_t lb, extent;
};

int call_make_type(struct call *call, const struct type_layout *layout,
                   const struct datatype **type);
MPI_Datatype datatype_handle(struct call *call, const struct datatype *type);
void type_commit(const struct datatype *type);

int call_pack(struct call *call, const struct span *data, void *packed, int64_t room,
              int64_t *position);
int call_unpack(struct call *call, const struct span *data, const void *packed, int64_t room,
                int64_t *position);
int call_packed_size(struct call *call, int64_t count, const struct datatype *type, int64_t *bytes);

const struct op *call_make_op(struct call *call, struct op op);

static inline MPI_Op op_handle(struct call *call, const struct op *op)
{
    return call_new_handle(call, HANDLE_OP, op);
}
