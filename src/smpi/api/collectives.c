#include "smpi/api/collectives.h"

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
    if (!check_buffer(call, "sendbuf", send == MPI_IN_PLACE ? receive : send,
                      overflows ? INT64_MAX : total, type, &args.send.span) ||
        !check_vector(call, "recvbuf", receive, count, type, &args.receive))
        return call->error;
    return call_collective(call, form, COLL_REDUCE_SCATTER, &args);
}
