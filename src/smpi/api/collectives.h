/* The collectives, on the call's communicator. */
#pragma once

#include "smpi/api/topologies.h"
#include "smpi/colls/collective.h"

bool check_root(struct call *call, const char *name, int root);

static inline bool is_root(const struct endpoint *endpoint, int root)
{
    return endpoint->comm->remote ? root == MPI_ROOT : root == endpoint->rank;
}

/* Whether the rank's own block, in this buffer, travels to or from the root. */
static inline bool is_served_by_root(const struct endpoint *endpoint, int root, const void *buffer)
{
    return endpoint->comm->remote ? root >= 0 : buffer != MPI_IN_PLACE || root != endpoint->rank;
}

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

int call_between_sides(struct call *call, struct coll_form form, enum coll_operation operation,
                       struct coll_args *args);
int call_among_neighbours(struct call *call, struct coll_form form, struct blocks send,
                          struct blocks receive);

static inline int call_collective(struct call *call, struct coll_form form,
                                  enum coll_operation operation, struct coll_args *args)
{
    if (UNLIKELY(call->endpoint->comm->remote))
        return call_between_sides(call, form, operation, args);
    if (args->op && args->in_place)
        args->send = args->receive;
    return call_in_form(call, form, &(struct collective){call->endpoint, operation, *args});
}

/* Each rank gets counts[rank] elements, or `count` if there is no array. */
int call_reduce_scatter(struct call *call, struct coll_form form, const void *send, void *receive,
                        const int64_t *counts, int64_t count, const struct datatype *type,
                        const struct op *op);
