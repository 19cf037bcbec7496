/* The collectives, on the call's communicator. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/colls/collective.h"

/* How the program made the call. Only a blocking one gives no request. */
struct coll_form {
    struct request **request;
    bool is_persistent;
};

/* Runs any collective in any form. */
static inline int call_in_form(struct call *call, struct coll_form form,
                               struct collective *collective)
{
    if (!form.request)
        return collective_call(collective);
    *form.request = collective_request(collective, &call->temporaries);
    (*form.request)->is_persistent = form.is_persistent;
    if (!form.is_persistent)
        request_start(*form.request, NONBLOCKING);
    return MPI_SUCCESS;
}

static inline int call_collective(struct call *call, struct coll_form form,
                                  enum coll_operation operation, struct coll_args *args)
{
    if (args->op && args->in_place)
        args->send = args->receive;
    return call_in_form(call, form, &(struct collective){call->endpoint, operation, *args});
}

/* Each rank gets counts[rank] elements, or `count` if there is no array. */
int call_reduce_scatter(struct call *call, struct coll_form form, const void *send, void *receive,
                        const int64_t *counts, int64_t count, const struct datatype *type,
                        const struct op *op);
