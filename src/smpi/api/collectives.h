/* The collectives, on the call's communicator. */
#pragma once

#include "smpi/api/diagnosis/agreement.h"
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

/* Two buffers of a call that start alike overlap, which is what MPI_IN_PLACE is for. */
static inline bool check_distinct(struct call *call, struct span in, struct span out)
{
    if (LIKELY(in.address != out.address) || in.type != out.type || in.count == 0 ||
        out.count == 0 || span_bytes(&in) == 0)
        return true;
    call_fail(call, MPI_ERR_BUFFER, "the input and the output are the same buffer");
    return false;
}

/* The blocks that a rank gives itself, if it has both buffers. */
static inline bool check_own_blocks(struct call *call, const struct coll_args *args)
{
    int rank = call->endpoint->rank;
    if (args->in_place || !args->send.span.type || !args->receive.span.type)
        return true;
    return check_distinct(call, block_at(&args->send, rank), block_at(&args->receive, rank));
}

static inline int call_collective(struct call *call, struct coll_form form,
                                  enum coll_operation operation, struct coll_args *args)
{
    if (UNLIKELY(call->endpoint->comm->remote))
        return call_between_sides(call, form, operation, args);
    if (operation != COLL_REDUCE_SCATTER && !check_own_blocks(call, args))
        return call->error;
    if (args->op && args->in_place)
        args->send = args->receive;
    check_agreement(call,
                    !form.request        ? FORM_BLOCKING
                    : form.is_persistent ? FORM_PERSISTENT
                                         : FORM_NONBLOCKING,
                    operation, args);
    return call_in_form(call, form, &(struct collective){call->endpoint, operation, *args});
}

/* Each rank gets counts[rank] elements, or `count` if there is no array. */
int call_reduce_scatter(struct call *call, struct coll_form form, const void *send, void *receive,
                        const int64_t *counts, int64_t count, const struct datatype *type,
                        const struct op *op);
