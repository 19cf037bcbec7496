#include "smpi/api/partitions.h"

#include "smpi/core/partitioned.h"
#include "smpi/core/poll.h"

int call_prepare_partitioned(struct call *call, bool is_send, const struct span *first,
                             int partitions, int peer, int tag, struct request **request)
{
    struct span whole = *first;
    if (__builtin_mul_overflow(first->count, partitions, &whole.count))
        whole.count = INT64_MAX;
    if (check_unusual_buffer(call, "buf", &whole))
        *request = partitioned_create(is_send, call->endpoint, first, partitions, peer, tag);
    return call->error;
}

static struct partitioned *check_partitioned(struct call *call, struct request *request,
                                             bool is_send)
{
    struct partitioned *side = partitioned_of(request, is_send);
    if (side)
        call->endpoint = request->endpoint;
    else
        call_fail(call, MPI_ERR_REQUEST, "request is not from %s",
                  is_send ? "MPI_Psend_init" : "MPI_Precv_init");
    return side;
}

static bool check_partition(struct call *call, const struct partitioned *side, int64_t partition)
{
    return check_range(call, "the partition", partition, 0, partitioned_count(side) - 1,
                       MPI_ERR_ARG);
}

int call_make_ready(struct call *call, struct request *request, const int64_t *list, int low,
                    int high)
{
    struct partitioned *send = check_partitioned(call, request, true);
    for (int64_t i = low; send && i <= high; i++) {
        int64_t partition = list ? list[i] : i;
        if (!check_partition(call, send, partition))
            break;
        if (request->state == REQUEST_INACTIVE)
            return call_fail(call, MPI_ERR_REQUEST, "request has not been started");
        if (!partitioned_make_ready(send, (int)partition))
            return call_fail(call, MPI_ERR_ARG, "partition %ld is ready already", partition);
    }
    return call->error;
}

int call_test_partition(struct call *call, MPI_Request handle, int partition, int64_t *flag)
{
    struct request *request = NULL;
    *flag = true;
    if (handle == MPI_REQUEST_NULL || !check_request(call, "request", handle, &request))
        return call->error;
    const struct partitioned *receive = check_partitioned(call, request, false);
    if (!receive || !check_partition(call, receive, partition))
        return call->error;
    poll_begin(call->rank, POLL_TEST);
    *flag = partitioned_has_arrived(receive, partition);
    poll_end(call->rank, POLL_TEST, *flag, INFINITY);
    return MPI_SUCCESS;
}
