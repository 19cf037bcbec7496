/* Generalised requests, whose work is the program's. Each call here may run the program's code, and
 * makes its rank resident for that. */
#pragma once

#include "smpi/api/checks.h"

struct request_callbacks {
    MPI_Grequest_query_function *query;
    MPI_Grequest_free_function *free;
    MPI_Grequest_cancel_function *cancel;
    /* MPICH's extension: tests and waits then drive the work. Either may be null. */
    MPIX_Grequest_poll_function *poll;
    MPIX_Grequest_wait_function *wait;
    bool in_fortran; /* the state is then the address of the program's integer */
};

struct request *call_start_generalised(struct call *call, const struct request_callbacks *callbacks,
                                       void *state);
MPIX_Grequest_class call_make_request_class(struct call *call, struct request_callbacks callbacks);
int call_start_of_class(struct call *call, MPIX_Grequest_class handle, void *state,
                        struct request **request);
int call_complete_generalised(struct call *call, struct request *request, MPI_Request handle);

bool request_is_generalised(struct request *request);

/* These take such a request, and make a callback's error the call's. */
struct status generalised_query(struct call *call, struct request *request);
int generalised_cancel(struct call *call, struct request *request);
/* Ends the handle's life too, or puts both off until the request is complete. */
int generalised_free(struct call *call, struct request *request, MPI_Request handle);
/* Lets the program advance a pending one. False if it has no callback for that. */
bool generalised_drive(struct call *call, struct request *request, enum call_style style);
