/* Runs an algorithm, as a whole call or as a step of another: see also coll_run_as(). */
#pragma once

#include "smpi/colls/algorithms.h"

/* All the ranks of the call's communicator. */
static inline struct coll coll_whole(struct coll_call *call)
{
    return (struct coll){call, call->endpoint->rank, call->endpoint->comm->size, NULL};
}

/* Does what needs no message, as struct coll_args says, and then the rest. */
void step_run(struct coll *coll, enum coll_operation operation, const struct algorithm *algorithm,
              struct coll_args *args);
