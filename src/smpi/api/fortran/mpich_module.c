/* The procedures that a program built with MPICH's `use mpi` takes from that module. */
#include "smpi/api/fortran/names.h"

#include <mpi.h>

static int are_equal(const int *a, const int *b)
{
    return *a == *b;
}

static int differ(const int *a, const int *b)
{
    return *a != *b;
}

#define COMPARISONS(handle)                                                                        \
    EXPORT_AS(__mpi_constants_MOD_##handle##eq, are_equal);                                        \
    EXPORT_AS(__mpi_constants_MOD_##handle##neq, differ)

COMPARISONS(comm);
COMPARISONS(datatype);
COMPARISONS(errhandler);
COMPARISONS(file);
COMPARISONS(group);
COMPARISONS(info);
COMPARISONS(message);
COMPARISONS(op);
COMPARISONS(request);
COMPARISONS(session);
COMPARISONS(win);

/* MPI_SIZEOF of a scalar and of a vector. */
#define SIZE_OF(type, bytes)                                                                       \
    static void size_of_##type(const void *x, int *size, int *ierror)                              \
    {                                                                                              \
        (void)x;                                                                                   \
        *size = bytes;                                                                             \
        *ierror = MPI_SUCCESS;                                                                     \
    }                                                                                              \
    EXPORT_AS(__mpi_sizeofs_MOD_mpi_sizeof_##type, size_of_##type);                                \
    EXPORT_AS(__mpi_sizeofs_MOD_mpi_sizeof_##type##v, size_of_##type)

SIZE_OF(ch, 1);
SIZE_OF(cx, 8);
SIZE_OF(d, 8);
SIZE_OF(i, 4);
SIZE_OF(i1, 1);
SIZE_OF(i2, 2);
SIZE_OF(i8, 8);
SIZE_OF(l, 4);
SIZE_OF(r, 4);
/* Later versions have these names. */
SIZE_OF(ch1, 1);
SIZE_OF(cx8, 8);
SIZE_OF(cx16, 16);
SIZE_OF(i4, 4);
SIZE_OF(l4, 4);
SIZE_OF(r4, 4);
SIZE_OF(r8, 8);
