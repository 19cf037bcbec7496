#include "smpi/colls/step.h"

#include "smpi/colls/selection.h"

static void do_local_part(struct coll *coll, enum coll_operation operation, struct coll_args *args)
{
    bool copies = !args->in_place && coll->rank == args->root;
    switch (operation) {
    case COLL_ALLGATHER:
    case COLL_ALLGATHERV:
        if (!args->in_place)
            coll_copy(coll, block_at(&args->receive, coll->rank), args->send.span);
        args->send = blocks_repeating(block_at(&args->receive, coll->rank));
        return;
    case COLL_ALLTOALL:
    case COLL_ALLTOALLV:
    case COLL_ALLTOALLW:
        if (args->in_place) {
            args->send = coll_stage(coll, &args->receive, 0);
            coll_pack_all(coll, &args->send, &args->receive, 0);
            return;
        }
        copies = true;
        break;
    case COLL_GATHER:
    case COLL_GATHERV:
    case COLL_SCATTER:
    case COLL_SCATTERV:
        break;
    default:
        return;
    }
    if (copies)
        coll_copy(coll, block_at(&args->receive, coll->rank), block_at(&args->send, coll->rank));
}

inline void step_run(struct coll *coll, enum coll_operation operation,
                     const struct algorithm *algorithm, struct coll_args *args)
{
    do_local_part(coll, operation, args);
    algorithm->run(coll, args, &algorithm->variant);
}

void coll_run_as(struct coll *coll, enum coll_operation operation, const char *name,
                 struct coll_args args)
{
    struct coll_call *call = coll->call;
    struct selection *selection = call->endpoint->comm->world->collectives;
    const struct choice *choice = &selection->configured[operation];
    if (name) {
        choice = selection_named(selection, operation, name);
    } else if (call->own && operation == call->own_operation) {
        choice = call->own;
        call->has_used_own = true;
    }
    const struct algorithm *algorithm = choice->algorithm;
    if (!algorithm || algorithm->needs) {
        struct call_facts facts = facts_of(coll, operation, &args, true);
        algorithm = selection_resolve(selection, choice, operation, &facts);
    }
    step_run(coll, operation, algorithm, &args);
}
