#include "smpi/api/fortran/callbacks.h"

#include "smpi/api/fortran/names.h"

#include <stdbool.h>

/* The predefined callbacks of attributes */

static void copy_nothing(void *object, void *key, void *state, void *in, void *out, int *flag,
                         int *error)
{
    (void)object, (void)key, (void)state, (void)in, (void)out;
    *flag = false;
    *error = MPI_SUCCESS;
}

static void copy_address(void *object, void *key, void *state, const MPI_Aint *in, MPI_Aint *out,
                         int *flag, int *error)
{
    (void)object, (void)key, (void)state;
    *out = *in;
    *flag = true;
    *error = MPI_SUCCESS;
}

static void copy_integer(void *object, void *key, void *state, const int *in, int *out, int *flag,
                         int *error)
{
    (void)object, (void)key, (void)state;
    *out = *in;
    *flag = true;
    *error = MPI_SUCCESS;
}

static void delete_nothing(void *object, void *key, void *value, void *state, int *error)
{
    (void)object, (void)key, (void)value, (void)state;
    *error = MPI_SUCCESS;
}

#define ATTRIBUTE_CALLBACKS(prefix, copy)                                                          \
    EXTERNAL_NAMES(prefix##_dup_fn, copy);                                                         \
    EXTERNAL_NAMES(prefix##_null_copy_fn, copy_nothing);                                           \
    EXTERNAL_NAMES(prefix##_null_delete_fn, delete_nothing)

ATTRIBUTE_CALLBACKS(mpi, copy_integer);
ATTRIBUTE_CALLBACKS(mpi_comm, copy_address);
ATTRIBUTE_CALLBACKS(mpi_type, copy_address);
ATTRIBUTE_CALLBACKS(mpi_win, copy_address);

/* Data representations */

static void no_conversion(void)
{
}
EXTERNAL_NAMES(mpi_conversion_fn_null, no_conversion);
EXTERNAL_NAMES(mpi_conversion_fn_null_c, no_conversion);
