/* Between Fortran's arguments and C's. What is returned lasts until `temporaries` is freed. */
#pragma once

#include "base/text.h"
#include "smpi/api/fortran/names.h"

#include <mpi.h>

/* The common blocks of mpif.h, laid out as MPICH's. A program's own copy takes the place of ours.
 * Only their addresses count, and those are the same in every rank. */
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
#pragma GCC visibility pop

static inline void *fortran_buffer(void *buffer)
{
    return buffer == &mpipriv1_.in_place ? MPI_IN_PLACE
           : buffer == &mpipriv1_.bottom ? MPI_BOTTOM
                                         : buffer;
}

/* Or an array of them. */
static inline MPI_Status *fortran_status(MPI_Status *status)
{
    bool is_ignored = status == &mpipriv1_.status_ignore || status == &mpipriv2_.statuses_ignore;
    return is_ignored ? MPI_STATUS_IGNORE : status;
}

static inline int *fortran_weights(int *weights)
{
    return weights == &mpifcmb5_   ? MPI_UNWEIGHTED
           : weights == &mpifcmb9_ ? MPI_WEIGHTS_EMPTY
                                   : weights;
}

static inline int *fortran_error_codes(int *codes)
{
    return codes == &mpipriv2_.errcodes_ignore ? NULL : codes;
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
