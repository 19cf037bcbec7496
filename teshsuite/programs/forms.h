// Makes a collective call in the form that the variable `form` names, and completes it.
#pragma once

#include <mpi.h>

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
    (form == BLOCKING      ? MPI_##Name(__VA_ARGS__)                                               \
     : form == NONBLOCKING ? MPI_I##name(__VA_ARGS__, &form_request)                               \
                           : MPI_##Name##_init(__VA_ARGS__, MPI_INFO_NULL, &form_request),         \
     complete_form())
