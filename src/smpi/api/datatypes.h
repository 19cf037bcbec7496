/* Making, naming and freeing datatypes, and the program's own operations. */
#pragma once

#include "smpi/api/checks.h"

/* What most constructors come down to: `count` blocks. Each array replaces the scalar before it. */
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

struct subarray {
    int dimensions, order;
    const int64_t *sizes, *lengths, *starts;
    const struct datatype *type;
};

struct darray {
    int ranks, rank, dimensions, order;
    const int64_t *sizes, *distributions, *arguments, *grid;
    const struct datatype *type;
};

bool check_block_lengths(struct call *call, const char *name, const int64_t *lengths,
                         int64_t count);

int call_make_type(struct call *call, const struct type_layout *layout,
                   const struct datatype **type);
int call_make_subarray(struct call *call, const struct subarray *array,
                       const struct datatype **type);
int call_make_darray(struct call *call, const struct darray *array, const struct datatype **type);

/* The type of one of Fortran's kinds, which lasts. The combiner is one of MPI_COMBINER_F90_*. */
int call_find_kind_type(struct call *call, int combiner, int precision, int range,
                        MPI_Datatype *handle);
int call_match_size(struct call *call, int type_class, int size, MPI_Datatype *handle);

/* Gives the program one reference to the type, which it must free. */
MPI_Datatype datatype_handle(struct call *call, const struct datatype *type);
/* Whether the standard calls it predefined: those of Fortran's kinds are too. */
bool type_is_permanent(const struct datatype *type);
int call_free_type(struct call *call, const struct datatype *type);
void type_commit(const struct datatype *type);

void call_set_type_name(struct call *call, const struct datatype *type, const char *name);
const char *call_type_name(struct call *call, const struct datatype *type);

const struct op *call_make_op(struct call *call, struct op op);

static inline MPI_Op op_handle(struct call *call, const struct op *op)
{
    return call_new_handle(call, HANDLE_OP, op);
}
