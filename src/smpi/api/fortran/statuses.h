/* A status as another language has it. */
#pragma once

#include "smpi/api/call.h"
#include "smpi/api/fortran/conversions.h"

static inline int call_copy_status(struct call *call, const void *from, void *to)
{
    if (fortran_status((void *)from) == MPI_STATUS_IGNORE ||
        fortran_status(to) == MPI_STATUS_IGNORE)
        return call_fail(call, MPI_ERR_OTHER, "MPI_STATUS_IGNORE cannot be converted");
    memmove(to, from, sizeof(MPI_Status));
    return MPI_SUCCESS;
}
