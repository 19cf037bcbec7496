/* Reduction operations. */
#pragma once

#include "smpi/core/span.h"

#include <mpi.h>

/* In the order of their handles. */
enum op_kind {
    OP_USER,
    OP_MAX,
    OP_MIN,
    OP_SUM,
    OP_PROD,
    OP_LAND,
    OP_BAND,
    OP_LOR,
    OP_BOR,
    OP_LXOR,
    OP_BXOR,
    OP_MINLOC,
    OP_MAXLOC,
    OP_REPLACE,
    OP_NO_OP,
    OP_KINDS
};

typedef void op_closure(void *in, void *inout, MPI_Count count, MPI_Datatype type, void *state);

/* A value: a call that needs one for long keeps a copy. */
struct op {
    enum op_kind kind;
    bool commutes;
    MPI_User_function *function;
    MPI_User_function_c *large_function; /* instead */
    struct process *owner;               /* whose data the function must find in place */
    op_closure *closure;                 /* if set, it is called in the function's place */
    void *state;
};

/* Null if the handle is not that of a predefined operation. */
const struct op *op_predefined(int handle);

bool op_accepts(const struct op *op, const struct datatype *type);
/* inout = in op inout, element by element. The spans have the same count and type. */
void op_apply(const struct op *op, const struct span *in, const struct span *inout);
