// Makes a collective call in the form that the variable `form` names, and completes it.
// With -DLARGE_COUNTS, the calls are the _c ones.
#pragma once

#include <mpi.h>

#ifdef LARGE_COUNTS
typedef MPI_Count count_type;
typedef MPI_Aint displacement_type;
#define SIZED(function) function##_c
#define MPI_Barrier_c MPI_Barrier
#define MPI_Ibarrier_c MPI_Ibarrier
#define MPI_Barrier_init_c MPI_Barrier_init
#else
typedef int count_type;
typedef int displacement_type;
#define SIZED(function) function
#endif

enum form { BLOCKING, NONBLOCKING, PERSISTENT, FORMS };
static enum form form;
static MPI_Request form_request;

static inline void complete_form(void)
{
    if (form == PERSISTENT)
        MPI_Start(&form_request);
    if (form != BLOCKING)
        MPI_Wait(&form_request, MPI_STATUS_IGNORE);
    if (form == PERSISTENT)
        MPI_Request_free(&form_request);
}

#define IN_FORM(Name, name, ...)                                                                   \
    (form == BLOCKING      ? SIZED(MPI_##Name)(__VA_ARGS__)                                        \
     : form == NONBLOCKING ? SIZED(MPI_I##name)(__VA_ARGS__, &form_request)                        \
                           : SIZED(MPI_##Name##_init)(__VA_ARGS__, MPI_INFO_NULL, &form_request),  \
     complete_form())
