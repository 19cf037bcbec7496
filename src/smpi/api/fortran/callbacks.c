#include "smpi/api/fortran/callbacks.h"

#include "base/memory.h"
#include "smpi/api/fortran/names.h"

#define IN_MPICH_F08(name) __mpi_f08_callbacks_MOD_##name
#define CALLBACK_NAMES(name, function)                                                             \
    EXTERNAL_NAMES(name, function);                                                                \
    EXPORT_AS(IN_MPICH_F08(name), function)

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
    CALLBACK_NAMES(prefix##_dup_fn, copy);                                                         \
    CALLBACK_NAMES(prefix##_null_copy_fn, copy_nothing);                                           \
    CALLBACK_NAMES(prefix##_null_delete_fn, delete_nothing)

ATTRIBUTE_CALLBACKS(mpi, copy_integer);
ATTRIBUTE_CALLBACKS(mpi_comm, copy_address);
ATTRIBUTE_CALLBACKS(mpi_type, copy_address);
ATTRIBUTE_CALLBACKS(mpi_win, copy_address);

/* Data representations */

static void no_conversion(void)
{
}
CALLBACK_NAMES(mpi_conversion_fn_null, no_conversion);
CALLBACK_NAMES(mpi_conversion_fn_null_c, no_conversion);

/* The count's low half comes first, so its address serves for an int too. */
typedef void conversion(void *buffer, MPI_Datatype *type, MPI_Count *count, void *in_file,
                        MPI_Offset *position, MPI_Aint *state, int *error);

/* It lasts as long as the representation, which is for good. */
struct representation {
    conversion *read, *write;
    void (*extent_of)(MPI_Datatype *type, MPI_Aint *extent, MPI_Aint *state, int *error);
    MPI_Aint state;
};

/* Defines read_with() or write_with(). */
#define CONVERTER(direction)                                                                       \
    static int direction##_with(void *buffer, MPI_Datatype type, MPI_Count count, void *in_file,   \
                                MPI_Offset position, void *subject)                                \
    {                                                                                              \
        struct representation *representation = subject;                                           \
        int error = MPI_SUCCESS;                                                                   \
        representation->direction(buffer, &type, &count, in_file, &position,                       \
                                  &representation->state, &error);                                 \
        return error;                                                                              \
    }

CONVERTER(read)
CONVERTER(write)

static int extent_with(MPI_Datatype type, MPI_Aint *extent, void *subject)
{
    struct representation *representation = subject;
    int error = MPI_SUCCESS;
    representation->extent_of(&type, extent, &representation->state, &error);
    return error;
}

/* By the exported names: a program that is not position-independent has its own address for each.
 */
static bool converts(void *function)
{
    return function != mpi_conversion_fn_null_ && function != mpi_conversion_fn_null__ &&
           function != mpi_conversion_fn_null_c_ && function != mpi_conversion_fn_null_c__ &&
           function != IN_MPICH_F08(mpi_conversion_fn_null) &&
           function != IN_MPICH_F08(mpi_conversion_fn_null_c);
}

int fortran_Register_datarep(const char *name, void *read, void *write, void *extent_of,
                             void *state)
{
    struct representation *representation = memory_allocate(sizeof *representation);
    *representation = (struct representation){read, write, extent_of, (MPI_Aint)state};
    int error =
        MPI_Register_datarep_c(name, converts(read) ? read_with : NULL,
                               converts(write) ? write_with : NULL, extent_with, representation);
    if (error)
        memory_free(representation);
    return error;
}
