/* The collectives, on the call's communicator. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/colls/collective.h"

static inline int call_collective(struct call *call, enum coll_operation operation,
                                  struct coll_args *args)
{
    if (args->op && args->in_place)
        args->send = args->receive;
    return collective_call(call->endpoint, operation, args);
}

/* Each rank gets counts[rank] elements, or `count` if there is no array. */
int call_reduce_scatter(struct call *call, const void *send, void *receive, const int64_t *counts,
                        int64_t count, const struct datatype *type, const struct op *op);
