/* Between Fortran's arguments and C's. What is returned lasts until `temporaries` is freed. */
#pragma once

#include "base/text.h"
#include "process/images.h"
#include "smpi/api/fortran/names.h"

#include <mpi.h>

/* The common blocks of mpif.h, laid out as MPICH's. A program's own copy takes the place of ours.
 * Only their addresses count, as they are in the original executable. */
#pragma GCC visibility push(default)
extern struct special_buffers {
    int bottom, in_place;
    MPI_Status status_ignore;
} mpipriv1_;
extern struct special_arrays {
    MPI_Status statuses_ignore;
    int errcodes_ignore;
} mpipriv2_;
extern struct special_words {
    char argvs_null, argv_null;
} mpiprivc_;
extern int mpifcmb5_, mpifcmb9_; /* MPI_UNWEIGHTED and MPI_WEIGHTS_EMPTY */
extern int mpifcmba_; /* MPI_BUFFER_AUTOMATIC, which every user of a later mpif.h links */

/* The same constants in MPICH's `use mpi_f08`. */
#define MPICH_F08(name) __mpi_f08_link_constants_MOD_mpi_##name
extern int MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
extern MPI_Status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
extern int MPICH_F08(unweighted), MPICH_F08(weights_empty), MPICH_F08(errcodes_ignore);
extern char MPICH_F08(argv_null), MPICH_F08(argvs_null);
#pragma GCC visibility pop

static inline bool fortran_is(const void *argument, const void *in_common_block)
{
    return image_to_original(argument) == in_common_block;
}

static inline void *fortran_buffer(void *buffer)
{
    if (fortran_is(buffer, &mpipriv1_.in_place) || buffer == &MPIR_F08_MPI_IN_PLACE)
        return MPI_IN_PLACE;
    return fortran_is(buffer, &mpipriv1_.bottom) || buffer == &MPIR_F08_MPI_BOTTOM ? MPI_BOTTOM
                                                                                   : buffer;
}

/* Or an array of them. */
static inline MPI_Status *fortran_status(MPI_Status *status)
{
    bool is_ignored = fortran_is(status, &mpipriv1_.status_ignore) ||
                      fortran_is(status, &mpipriv2_.statuses_ignore) ||
                      status == &MPIR_F08_MPI_STATUS_IGNORE_OBJ ||
                      status == &MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
    return is_ignored ? MPI_STATUS_IGNORE : status;
}

static inline int *fortran_weights(int *weights)
{
    if (fortran_is(weights, &mpifcmb5_) || weights == &MPICH_F08(unweighted))
        return MPI_UNWEIGHTED;
    return fortran_is(weights, &mpifcmb9_) || weights == &MPICH_F08(weights_empty)
               ? MPI_WEIGHTS_EMPTY
               : weights;
}

static inline int *fortran_error_codes(int *codes)
{
    return fortran_is(codes, &mpipriv2_.errcodes_ignore) || codes == &MPICH_F08(errcodes_ignore)
               ? NULL
               : codes;
}

/* The indices that a call has given, if it has. */
void fortran_count_from_one(int *indices, const int *count, int error);
MPI_Aint *fortran_widen(text_list *temporaries, const int *integers, int count);

/* A text loses the blanks at its end, and a word those at its start too. */
char *fortran_text(text_list *temporaries, const char *text, size_t length);
char *fortran_word(text_list *temporaries, const char *text, size_t length);
/* These lists end with a null. An argv ends at its first blank word. */
char **fortran_words(text_list *temporaries, const char *words, size_t length, int count);
char **fortran_argv(text_list *temporaries, const char *words, size_t length);
char ***fortran_argvs(text_list *temporaries, const char *words, size_t length, int count);

/* Room for any text that MPI gives. It starts as a copy, since a call may leave it alone. */
char *fortran_text_room(text_list *temporaries, const char *text, size_t length);
/* Cuts or pads. */
void fortran_store_text(char *text, size_t length, const char *from);
