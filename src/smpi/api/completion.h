/* The wait and test families. A null or inactive request is ignored, and has an empty status. */
#pragma once

#include "smpi/api/request_list.h"
#include "smpi/api/status.h"

int call_start(struct call *call, const char *name, const struct request_list *list);
/* Ends the handle's life too. */
int call_free_request(struct call *call, struct request *request, MPI_Request handle);
int call_cancel(struct call *call, struct request *request);

int call_wait_any(struct call *call, const struct request_list *list, int64_t *index,
                  struct status *status);
int call_test_any(struct call *call, const struct request_list *list, int64_t *index, int64_t *flag,
                  struct status *status);
int call_wait_all(struct call *call, const struct request_list *list, MPI_Status *statuses);
int call_test_all(struct call *call, const struct request_list *list, int64_t *flag,
                  MPI_Status *statuses);
int call_complete_some(struct call *call, const struct request_list *list, enum call_style style,
                       int64_t *count, int *indices, MPI_Status *statuses);
/* A test that leaves the request as it is. */
int call_peek(struct call *call, MPI_Request handle, int64_t *flag, struct status *status);

int call_set_elements(struct call *call, struct status *status, const struct datatype *type,
                      int64_t elements);

/* Makes a failed request's communicator the call's, and keeps it for good: its handler is yet to
 * run, and the request may hold the last reference. */
static inline void call_blame_comm(struct call *call, const struct request *request)
{
    if (UNLIKELY(request->status.error != MPI_SUCCESS)) {
        call->endpoint = request->endpoint;
        call->endpoint->comm->references++;
    }
}
