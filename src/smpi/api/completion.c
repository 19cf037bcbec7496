#include "smpi/api/completion.h"

#include "smpi/api/generalised.h"
#include "smpi/api/long_lists.h"
#include "smpi/api/point_to_point.h"
#include "smpi/core/poll.h"

static bool is_in_state(const struct request *request, enum request_state state)
{
    return request ? request->state == state : state == REQUEST_INACTIVE;
}

/* The list's count if there is none. */
static inline size_t find_in_state(struct call *call, const struct request_list *list,
                                   enum request_state state)
{
    if (UNLIKELY(list->board))
        return state == REQUEST_COMPLETE ? long_list_find_complete(call, list)
                                         : long_list_find_active(call, list, true);
    size_t i = 0;
    while (i < list->count && !is_in_state(list->requests[i], state))
        i++;
    return i;
}

static bool is_satisfied(struct call *call, const struct request_list *list, bool needs_all)
{
    return needs_all ? find_in_state(call, list, REQUEST_PENDING) == list->count
                     : find_in_state(call, list, REQUEST_COMPLETE) < list->count;
}

static inline bool has_active(struct call *call, const struct request_list *list)
{
    if (UNLIKELY(list->board))
        return long_list_find_active(call, list, false) < list->count;
    size_t i = 0;
    while (i < list->count && is_in_state(list->requests[i], REQUEST_INACTIVE))
        i++;
    return i < list->count;
}

/* Blocks until one is complete, and returns its position; the list's count if none is active. */
static inline size_t await_any(struct call *call, const struct request_list *list)
{
    for (;;) {
        size_t done = find_in_state(call, list, REQUEST_COMPLETE);
        if (done < list->count || call->error || !has_active(call, list))
            return done;
        rank_listen(call->rank, INFINITY);
    }
}

int call_start(struct call *call, const char *name, const struct request_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        struct request *request = list->requests[i];
        call->endpoint = request ? request->endpoint : NULL;
        if (!request || !request->is_persistent || request->state != REQUEST_INACTIVE)
            return call_fail(call, MPI_ERR_REQUEST,
                             "%s: only an inactive persistent request can be started", name);
        if (call_start_request(call, request, NONBLOCKING))
            return call->error;
        board_notice(request);
        if (world_is_inspected(call->rank->world))
            analysis_note_start(call->rank, request);
    }
    return MPI_SUCCESS;
}

static inline void note_completion(const struct call *call, const struct request *request)
{
    if (world_is_inspected(call->rank->world))
        analysis_note_completion(call->rank, request);
}

static inline bool is_generalised(struct request *request)
{
    return UNLIKELY(request->kind == REQUEST_TASK) && request_is_generalised(request);
}

int call_free_request(struct call *call, struct request *request, MPI_Request handle)
{
    if (is_generalised(request))
        return generalised_free(call, request, handle);
    request_handle_drop(call, handle);
    request_free(request);
    return MPI_SUCCESS;
}

int call_cancel(struct call *call, struct request *request)
{
    if (is_generalised(request))
        return generalised_cancel(call, request);
    request_cancel(request);
    return MPI_SUCCESS;
}

/* Gives the program one turn at each request that it drives. False if there is none. */
static bool drive_once(struct call *call, const struct request_list *list, enum call_style style)
{
    bool has_driven = false;
    for (size_t i = 0; i < list->count && !call->error; i++)
        if (is_in_state(list->requests[i], REQUEST_PENDING) && is_generalised(list->requests[i]))
            has_driven |= generalised_drive(call, list->requests[i], style);
    return has_driven && !call->error;
}

RARELY_CALLED static void drive_until(struct call *call, const struct request_list *list,
                                      enum call_style style, bool needs_all)
{
    while (drive_once(call, list, style) && style == BLOCKING) {
        bool succeeds = is_satisfied(call, list, needs_all);
        poll_begin(call->rank, POLL_TEST);
        poll_end(call->rank, POLL_TEST, succeeds, INFINITY);
        if (succeeds)
            break;
    }
}

/* Before a test or a wait. False if a callback of the program's has failed. */
static inline bool drive(struct call *call, const struct request_list *list, enum call_style style,
                         bool needs_all)
{
    if (LIKELY(job_of(call->rank)->driven_requests == 0))
        return true;
    drive_until(call, list, style, needs_all);
    return call->error == MPI_SUCCESS;
}

RARELY_CALLED static struct status retire_generalised(struct call *call,
                                                      const struct request_list *list, size_t i)
{
    if (list->board)
        list->board->is_in_use = true;
    struct status status = generalised_query(call, list->requests[i]);
    int error = generalised_free(call, list->requests[i], list->handles[i]);
    status.error = error ? error : status.error;
    list->handles[i] = MPI_REQUEST_NULL;
    if (list->board)
        list->board->is_in_use = false;
    return status;
}

static inline struct status empty_status(bool is_of_inactive)
{
    struct status status = EMPTY_STATUS;
    status.is_of_inactive = is_of_inactive;
    return status;
}

/* Gives back a request that is complete or inactive. The rank must be resident. */
static inline struct status retire(struct call *call, const struct request_list *list, size_t i)
{
    struct request *request = list->requests[i];
    if (is_in_state(request, REQUEST_INACTIVE))
        return empty_status(true);
    if (is_generalised(request))
        return retire_generalised(call, list, i);
    note_completion(call, request);
    struct status status = request->status;
    call_blame_comm(call, request);
    call_judge(call, &status);
    request->state = REQUEST_INACTIVE;
    if (!request->is_persistent) {
        list->handles[i] = request_handle_drop(call, list->handles[i]);
        request_free(request);
    } else {
        request_let_message_go(request);
    }
    return status;
}

static int retire_one(struct call *call, const struct request_list *list, size_t i, int64_t *index,
                      struct status *status)
{
    request_wait(list->requests[i]);
    call_resume(call);
    *index = (int64_t)i;
    *status = retire(call, list, i);
    long_list_tidy(call->rank);
    return call->error;
}

/* MPI_ERROR is set even when nothing has failed: programs rely on MPICH's doing so. */
static inline void retire_into(struct call *call, const struct request_list *list, size_t i,
                               MPI_Status *statuses, size_t position)
{
    struct status status = retire(call, list, i);
    if (statuses == MPI_STATUSES_IGNORE)
        return;
    status_store(&status, &statuses[position]);
    statuses[position].MPI_ERROR = status.error;
}

static int error_of_many(const struct call *call)
{
    return call->error == MPI_SUCCESS ? MPI_SUCCESS : MPI_ERR_IN_STATUS;
}

int call_wait_any(struct call *call, const struct request_list *list, int64_t *index,
                  struct status *status)
{
    *index = MPI_UNDEFINED;
    *status = empty_status(true);
    if (!drive(call, list, BLOCKING, false))
        return call->error;
    size_t done = await_any(call, list);
    return done < list->count ? retire_one(call, list, done, index, status) : call->error;
}

int call_wait_all(struct call *call, const struct request_list *list, MPI_Status *statuses)
{
    if ((list->count > 0 && !check_pointer(call, "array_of_statuses", statuses)) ||
        !drive(call, list, BLOCKING, true))
        return call->error;
    request_wait_all(list->requests, list->count, call->rank->world);
    call_resume(call);
    for (size_t i = 0; i < list->count; i++)
        retire_into(call, list, i, statuses, i);
    long_list_tidy(call->rank);
    return error_of_many(call);
}

int call_test_any(struct call *call, const struct request_list *list, int64_t *index, int64_t *flag,
                  struct status *status)
{
    *index = MPI_UNDEFINED;
    *flag = !has_active(call, list);
    *status = empty_status(*flag);
    if (*flag || !drive(call, list, NONBLOCKING, false))
        return call->error;
    poll_begin(call->rank, POLL_TEST);
    size_t done = find_in_state(call, list, REQUEST_COMPLETE);
    *flag = done < list->count;
    poll_end(call->rank, POLL_TEST, *flag, INFINITY);
    return *flag ? retire_one(call, list, done, index, status) : call->error;
}

/* Polls the active requests but for `skipped`. Sleeping polls are one for each, in turn. */
static void poll_each(struct call *call, const struct request_list *list, size_t skipped,
                      bool needs_all)
{
    struct rank *rank = call->rank;
    if (rank->world->config->polling == POLL_ADAPTIVE) {
        if (skipped < list->count) /* a wait has found one, and the others are seen for free */
            return;
        poll_begin(rank, POLL_TEST);
        poll_end(rank, POLL_TEST, is_satisfied(call, list, needs_all), INFINITY);
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (i == skipped || is_in_state(list->requests[i], REQUEST_INACTIVE))
            continue;
        poll_begin(rank, POLL_TEST);
        poll_end(rank, POLL_TEST, list->requests[i]->state == REQUEST_COMPLETE, INFINITY);
    }
}

int call_test_all(struct call *call, const struct request_list *list, int64_t *flag,
                  MPI_Status *statuses)
{
    if (!drive(call, list, NONBLOCKING, true))
        return call->error;
    poll_each(call, list, list->count, true);
    *flag = find_in_state(call, list, REQUEST_PENDING) == list->count;
    return *flag && !call->error ? call_wait_all(call, list, statuses) : call->error;
}

static int retire_some_of_many(struct call *call, const struct request_list *list, int64_t *count,
                               int *indices, MPI_Status *statuses)
{
    if (call->error)
        return call->error;
    *count = (int64_t)long_list_take_complete(call, list, indices);
    if (call->error)
        return call->error;
    for (int64_t i = 0; i < *count; i++) {
        request_wait(list->requests[indices[i]]);
        call_resume(call);
        retire_into(call, list, (size_t)indices[i], statuses, (size_t)i);
    }
    long_list_tidy(call->rank);
    return error_of_many(call);
}

int call_complete_some(struct call *call, const struct request_list *list, enum call_style style,
                       int64_t *count, int *indices, MPI_Status *statuses)
{
    *count = MPI_UNDEFINED;
    if (list->count == 0 || !check_pointer(call, "array_of_indices", indices) ||
        !check_pointer(call, "array_of_statuses", statuses) || !has_active(call, list) ||
        !drive(call, list, style, false))
        return call->error;
    poll_each(call, list, style == BLOCKING ? await_any(call, list) : list->count, false);
    *count = 0;
    if (list->board)
        return retire_some_of_many(call, list, count, indices, statuses);
    for (size_t i = 0; i < list->count; i++) {
        if (!is_in_state(list->requests[i], REQUEST_COMPLETE))
            continue;
        request_wait(list->requests[i]);
        call_resume(call);
        indices[*count] = (int)i;
        retire_into(call, list, i, statuses, (size_t)(*count)++);
    }
    return error_of_many(call);
}

int call_peek(struct call *call, MPI_Request handle, int64_t *flag, struct status *status)
{
    struct request_list list;
    *status = EMPTY_STATUS;
    if (!check_requests(call, "request", &handle, 1, &list) ||
        !drive(call, &list, NONBLOCKING, true))
        return call->error;
    poll_each(call, &list, 1, true);
    *flag = !is_in_state(list.single, REQUEST_PENDING);
    status->is_of_inactive = is_in_state(list.single, REQUEST_INACTIVE);
    if (!is_in_state(list.single, REQUEST_COMPLETE))
        return MPI_SUCCESS;
    if (is_generalised(list.single)) {
        *status = generalised_query(call, list.single);
        return call->error;
    }
    note_completion(call, list.single);
    *status = list.single->status;
    call->endpoint = list.single->endpoint;
    return call_judge(call, status);
}

int call_set_elements(struct call *call, struct status *status, const struct datatype *type,
                      int64_t elements)
{
    status->bytes = datatype_bytes_of(type, elements);
    if (status->bytes < 0)
        return call_fail(call, MPI_ERR_COUNT, "the data are larger than any memory");
    return MPI_SUCCESS;
}
