/* Only one rank of each host, its leader, uses the network. Each stage runs the algorithm that is
 * configured for its operation and its number of ranks. */
#include "smpi/colls/locality.h"
#include "smpi/colls/patterns.h"

struct levels {
    const struct locality *locality;
    struct coll host;
    struct coll leaders; /* only for a leader */
    bool leads;
};

static struct levels levels_of(const struct coll *coll)
{
    const struct locality *locality = locality_of(coll->call->endpoint->comm);
    int host = locality->host_of[coll->rank];
    int start = locality->host_start[host];
    return (struct levels){
        locality,
        {coll->call, locality->position_of[coll->rank], locality->host_start[host + 1] - start,
         locality->by_host + start},
        {coll->call, host, locality->hosts, locality->leaders},
        locality->position_of[coll->rank] == 0,
    };
}

void two_level_barrier(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    (void)variant;
    struct levels levels = levels_of(coll);
    coll_run(&levels.host, COLL_BARRIER, *args);
    if (levels.leads)
        coll_run(&levels.leaders, COLL_BARRIER, *args);
    coll_run(&levels.host, COLL_BCAST, vector_args(span_phantom(1), span_phantom(1), NULL, 0));
}

void two_level_bcast(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    struct levels levels = levels_of(coll);
    struct span vector = args->receive.span;
    int root_host = levels.locality->host_of[args->root];
    coll_hand_over(coll, args->root, vector, levels.locality->leaders[root_host], vector);
    if (levels.leads)
        coll_run(&levels.leaders, COLL_BCAST, vector_args(vector, vector, NULL, root_host));
    else if (coll->rank == args->root) /* its buffer may be read-only */
        vector = coll_scratch_bytes(coll, vector, span_bytes(&vector));
    coll_run(&levels.host, COLL_BCAST, vector_args(vector, vector, NULL, 0));
}

void two_level_reduce(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    (void)variant;
    struct levels levels = levels_of(coll);
    struct span own = args->send.span;
    struct span partial = levels.leads ? coll_scratch(coll, own, own.count) : own;
    int root_host = levels.locality->host_of[args->root];
    coll_run(&levels.host, COLL_REDUCE, vector_args(own, partial, args->op, 0));
    if (levels.leads)
        coll_run(&levels.leaders, COLL_REDUCE, vector_args(partial, partial, args->op, root_host));
    coll_hand_over(coll, levels.locality->leaders[root_host], partial, args->root,
                   args->receive.span);
}

void two_level_allreduce(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    (void)variant;
    struct levels levels = levels_of(coll);
    struct span result = args->receive.span;
    coll_run(&levels.host, COLL_REDUCE, *args);
    if (levels.leads)
        coll_run(&levels.leaders, COLL_ALLREDUCE, vector_args(result, result, args->op, 0));
    coll_run(&levels.host, COLL_BCAST, *args);
}
