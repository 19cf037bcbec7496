#include "smpi/api/long_lists.h"

#include <stdlib.h>
#include <string.h>

static bool read_again(struct call *call, const struct request_list *list, size_t position)
{
    struct board *board = list->board;
    MPI_Request handle = list->handles[position];
    if (handle == board->handles[position])
        return true;
    board_vacate(board, position);
    if (handle == MPI_REQUEST_NULL)
        return true;
    struct request *request = call_object(call, HANDLE_REQUEST, handle);
    if (!request)
        return REJECT(handle, call, list->name, handle, MPI_ERR_REQUEST);
    if (request->place && list->handles[request->place - 1] == handle)
        return request->state == REQUEST_INACTIVE || refuse_repeat(call, list->name, position);
    board_forget(request);
    board_put(board, position, handle, request);
    return true;
}

static bool read_all(struct call *call, const struct request_list *list)
{
    enum { STRETCH = 1024 };
    for (size_t start = 0; start < list->count; start += STRETCH) {
        size_t end = (size_t)min_int64((int64_t)start + STRETCH, (int64_t)list->count);
        if (memcmp(list->handles + start, list->board->handles + start,
                   (end - start) * sizeof *list->handles) == 0)
            continue;
        for (size_t i = start; i < end; i++)
            if (!read_again(call, list, i))
                return false;
    }
    list->board->origin = list->handles;
    return true;
}

bool long_list_open(struct call *call, struct request_list *list)
{
    struct rank *rank = call->rank;
    if (!rank->board || rank->board->room < list->count) {
        size_t room = list->count + (rank->board ? list->count : 0);
        if (rank->board)
            board_destroy(rank->board);
        rank->board = board_create(room);
    }
    struct board *board = list->board = rank->board;
    list->requests = board->requests;
    while (board->count > list->count)
        board_vacate(board, --board->count);
    size_t known = board->count;
    board->count = list->count;
    if (board->origin != list->handles) {
        board->origin = NULL; /* until all of it has been found valid */
        return read_all(call, list);
    }
    while (known < list->count)
        if (!read_again(call, list, known++))
            return false;
    return true;
}

static size_t first_due_and_complete(struct call *call, const struct request_list *list)
{
    struct board *board = list->board;
    while (heap_size(&board->due) > 0) {
        size_t position = board_first_due(board);
        if (position < list->count && !read_again(call, list, position))
            break;
        if (position != board_first_due(board)) /* a request has moved here from a lower one */
            continue;
        if (board->requests[position] && board->requests[position]->state == REQUEST_COMPLETE)
            return position;
        board_pass_first(board);
    }
    return list->count;
}

size_t long_list_find_complete(struct call *call, const struct request_list *list)
{
    call_resume(call);
    size_t position = first_due_and_complete(call, list);
    if (position < list->count || call->error ||
        list->board->members == (size_t)call->rank->request_handles || !read_all(call, list))
        return position;
    return first_due_and_complete(call, list);
}

size_t long_list_find_active(struct call *call, const struct request_list *list, bool is_pending)
{
    call_resume(call);
    size_t position = list->board->witness % list->count;
    for (size_t left = list->count; left > 0 && read_again(call, list, position); left--) {
        const struct request *request = list->requests[position];
        if (request && (request->state == REQUEST_PENDING ||
                        (request->state == REQUEST_COMPLETE && !is_pending)))
            return list->board->witness = position;
        position = position + 1 < list->count ? position + 1 : 0;
    }
    return list->count;
}

static int compare_positions(const void *a, const void *b)
{
    return compare_int64(*(const int *)a, *(const int *)b);
}

size_t long_list_take_complete(struct call *call, const struct request_list *list, int *positions)
{
    size_t count = 0;
    for (size_t found = 0; (found = long_list_find_complete(call, list)) < list->count;) {
        positions[count++] = (int)found;
        board_pass_first(list->board);
    }
    for (; call->error && count > 0; count--)
        board_mark_due(list->board, (size_t)positions[count - 1]);
    qsort(positions, count, sizeof *positions, compare_positions);
    return count;
}
