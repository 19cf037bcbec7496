/* The buffers of `use mpi_f08`, which may be array sections. The standard reads a section as if its
 * elements were contiguous. One that is contiguous is passed on as it is. For another:
 *
 * - a blocking call works on a copy;
 * - a nonblocking or persistent collective too, and its task keeps the copy up to date;
 * - any other call that outlives its return gets a datatype that describes the data in place. */
#pragma once

#include "base/util.h"

#include <mpi.h>

/* gfortran's, since its version 8. */
struct descriptor {
    void *base;
    size_t offset;
    size_t element_bytes;
    int version;
    signed char rank, type;
    short attribute;
    ptrdiff_t span;
    struct dimension {
        ptrdiff_t stride; /* in elements */
        ptrdiff_t lower, upper;
    } dimensions[];
};

/* Returns the buffer for C, which one of the next two is given after the call. */
void *section_copy_in(const struct descriptor *array);
void section_copy_out(const struct descriptor *array, void *buffer, bool is_written);
/* `request` is null if the call has failed. */
void section_leave_to_task(const struct descriptor *array, void *buffer, bool is_written,
                           const MPI_Request *request);

struct laid_out {
    void *address;
    MPI_Count count;
    MPI_Datatype datatype;
};

/* These two end the run if the section cannot serve. */
struct laid_out section_lay_out(const struct descriptor *array, MPI_Count count,
                                MPI_Datatype datatype);
void *section_require_contiguous(const struct descriptor *array);

/* `datatype` is the program's. */
void section_release(struct laid_out *buffer, MPI_Datatype datatype);
