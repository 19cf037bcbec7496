#include "smpi/core/board.h"

struct board *board_create(size_t room)
{
    struct board board = {.room = room,
                          .handles = memory_allocate(room * sizeof *board.handles),
                          .requests = memory_zeroed(room, sizeof *board.requests),
                          .slots = memory_zeroed(room, sizeof *board.slots)};
    for (size_t i = 0; i < room; i++)
        board.handles[i] = MPI_REQUEST_NULL;
    return memory_duplicate(&board, sizeof board);
}

void board_destroy(struct board *board)
{
    for (size_t i = 0; i < board->count; i++)
        if (board->requests[i])
            board->requests[i]->place = 0;
    heap_destroy(&board->due);
    memory_free(board->handles);
    memory_free(board->requests);
    memory_free(board->slots);
    memory_free(board);
}

void board_put(struct board *board, size_t position, MPI_Request handle, struct request *request)
{
    board->handles[position] = handle;
    board->requests[position] = request;
    board->members++;
    request->place = (uint32_t)position + 1;
    if (request->state == REQUEST_COMPLETE)
        board_mark_due(board, position);
}

void board_vacate(struct board *board, size_t position)
{
    if (!board->requests[position])
        return;
    board->requests[position]->place = 0;
    board->requests[position] = NULL;
    board->handles[position] = MPI_REQUEST_NULL;
    board->members--;
    board_mark_due(board, position); /* programs put a new request where one has ended */
}

void board_mark_due(struct board *board, size_t position)
{
    struct board_slot *slot = &board->slots[position];
    if (!slot->is_due)
        heap_insert(&board->due, &slot->node, (double)position);
    slot->is_due = true;
}

size_t board_first_due(const struct board *board)
{
    return (size_t)heap_first(&board->due).key;
}

void board_pass_first(struct board *board)
{
    struct board_slot *slot = &board->slots[board_first_due(board)];
    heap_remove(&board->due, &slot->node);
    slot->is_due = false;
}
