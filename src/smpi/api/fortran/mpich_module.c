/* The procedures that a program built with MPICH's `use mpi` or `use mpi_f08` takes from that
 * module. */
#include "smpi/api/fortran/names.h"
#include "smpi/api/fortran/sections.h"

#include <mpi.h>

static int are_equal(const int *a, const int *b)
{
    return *a == *b;
}

static int differ(const int *a, const int *b)
{
    return *a != *b;
}

#define IN_F08(name) __mpi_f08_types_MOD_mpi_##name

/* `use mpi_f08` also compares a handle with an integer. */
#define COMPARISON(handle, name, function)                                                         \
    EXPORT_AS(__mpi_constants_MOD_##handle##name, function);                                       \
    EXPORT_AS(IN_F08(handle##_##name), function);                                                  \
    EXPORT_AS(IN_F08(handle##_f08_##name##_f), function);                                          \
    EXPORT_AS(IN_F08(handle##_f_##name##_f08), function)

#define COMPARISONS(handle)                                                                        \
    COMPARISON(handle, eq, are_equal);                                                             \
    COMPARISON(handle, neq, differ)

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

static void size_of_element(const struct descriptor *array, int *size, int *ierror)
{
    *size = (int)array->element_bytes;
    fortran_return(ierror, MPI_SUCCESS);
}
FORTRAN_NAMES(mpi_sizeof, size_of_element); /* that of our own modules */
EXPORT_AS(IN_F08(sizeof_character), size_of_element);
EXPORT_AS(IN_F08(sizeof_logical), size_of_element);
EXPORT_AS(IN_F08(sizeof_xcomplex32), size_of_element);
EXPORT_AS(IN_F08(sizeof_xcomplex64), size_of_element);
EXPORT_AS(IN_F08(sizeof_xcomplex128), size_of_element);
EXPORT_AS(IN_F08(sizeof_xint8), size_of_element);
EXPORT_AS(IN_F08(sizeof_xint16), size_of_element);
EXPORT_AS(IN_F08(sizeof_xint32), size_of_element);
EXPORT_AS(IN_F08(sizeof_xint64), size_of_element);
EXPORT_AS(IN_F08(sizeof_xreal32), size_of_element);
EXPORT_AS(IN_F08(sizeof_xreal64), size_of_element);
EXPORT_AS(IN_F08(sizeof_xreal128), size_of_element);

static void copy_status(const MPI_Status *from, MPI_Status *to, int *ierror)
{
    *to = *from;
    fortran_return(ierror, MPI_SUCCESS);
}
EXPORT_AS(IN_F08(status_f2f08), copy_status);
EXPORT_AS(IN_F08(status_f082f), copy_status);
