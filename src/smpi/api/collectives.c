#include "smpi/api/collectives.h"

#include "smpi/colls/inter.h"
#include "smpi/colls/neighbour.h"

bool check_root(struct call *call, const char *name, int root)
{
    const struct comm *comm = call->endpoint->comm;
    return (comm->remote && (root == MPI_ROOT || root == MPI_PROC_NULL)) ||
           check_range(call, name, root, 0, comm->peer_count - 1, MPI_ERR_ROOT);
}

int call_between_sides(struct call *call, struct coll_form form, enum coll_operation operation,
                       struct coll_args *args)
{
    if (args->root == MPI_PROC_NULL)
        args->root = MPI_ROOT;
    return call_in_form(
        call, form,
        &(struct collective){call->endpoint, operation, *args, &inter_algorithms[operation]});
}

int call_among_neighbours(struct call *call, struct coll_form form, struct blocks send,
                          struct blocks receive)
{
    return call_in_form(call, form,
                        &(struct collective){
                            call->endpoint, COLL_NEIGHBOURS, {send, receive}, &neighbour_exchange});
}

int call_reduce_scatter(struct call *call, struct coll_form form, const void *send, void *receive,
                        const int64_t *counts, int64_t count, const struct datatype *type,
                        const struct op *op)
{
    int size = call->endpoint->comm->size;
    struct coll_args args = {.send = {.number = size, .step = count}, .op = op};
    int64_t total = 0;
    bool overflows = __builtin_mul_overflow(count, size, &total);
    if (counts) {
        int64_t *starts = call_temporary(call, ((size_t)size + 1) * sizeof *starts);
        starts[0] = 0;
        for (int i = 0; i < size; i++)
            overflows |= __builtin_add_overflow(starts[i], counts[i], &starts[i + 1]);
        args.send.starts = starts;
        total = starts[size];
        count = counts[call->endpoint->rank];
    }
    if (!check_buffer(call, "sendbuf",
                      send == MPI_IN_PLACE && !call->endpoint->comm->remote ? receive : send,
                      overflows ? INT64_MAX : total, type, &args.send.span) ||
        !check_vector(call, "recvbuf", receive, count, type, &args.receive) ||
        (send != MPI_IN_PLACE && !check_distinct(call, args.send.span, args.receive.span)))
        return call->error;
    return call_collective(call, form, COLL_REDUCE_SCATTER, &args);
}
