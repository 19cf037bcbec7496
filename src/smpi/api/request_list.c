#include "smpi/api/request_list.h"

#include "smpi/api/long_lists.h"

bool refuse_repeat(struct call *call, const char *name, size_t position)
{
    call_fail(call, MPI_ERR_REQUEST, "%s[%zu] is an active request that comes twice", name,
              position);
    return false;
}

/* Completing the first would leave the second stale. */
static bool check_no_repeats(struct call *call, const char *name, const struct request_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        struct request *request = list->requests[i];
        if (!request || request->state == REQUEST_INACTIVE)
            continue;
        if (UNLIKELY(request->is_listed))
            return refuse_repeat(call, name, i);
        request->is_listed = true;
    }
    return true;
}

inline bool check_requests(struct call *call, const char *name, MPI_Request *handles, int count,
                           struct request_list *list)
{
    if (count > 0 && !check_pointer(call, name, handles))
        return false;
    list->handles = handles;
    list->count = (size_t)count;
    list->board = NULL;
    list->requests =
        count <= 1 ? &list->single : call_temporary(call, list->count * sizeof(struct request *));
    for (int i = 0; i < count; i++) {
        list->requests[i] = call_object(call, HANDLE_REQUEST, handles[i]);
        if (list->requests[i])
            list->requests[i]->is_listed = false;
        else if (handles[i] != MPI_REQUEST_NULL)
            return REJECT(handle, call, name, handles[i], MPI_ERR_REQUEST);
    }
    return count <= 1 || check_no_repeats(call, name, list);
}

bool check_long_requests(struct call *call, const char *name, MPI_Request *handles, int count,
                         bool polls_each, struct request_list *list)
{
    enum { MOST_SCANNED = 128 };
    struct rank *rank = call->rank;
    if (count <= MOST_SCANNED || (polls_each && rank->world->config->polling == POLL_SLEEPING) ||
        job_of(rank)->driven_requests > 0 || (rank->board && rank->board->is_in_use))
        return check_requests(call, name, handles, count, list);
    *list = (struct request_list){handles, .count = (size_t)count, .name = name};
    return check_pointer(call, name, handles) && long_list_open(call, list);
}
