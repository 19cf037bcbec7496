/* What a rank remembers of the last long array of requests that it gave to a call such as
 * MPI_Waitany, so that a loop of such calls need not go through the array each time.
 *
 * A position is due when its request may be complete, or has gone. So a request that is on the
 * board and complete is always at a due position. smpi/api/long_lists.h compares the board with the
 * program's array. */
#pragma once

#include "base/heap.h"
#include "smpi/core/request.h"

struct board {
    size_t count, room;
    MPI_Request *handles;      /* as they were last seen */
    struct request **requests; /* theirs, or null */
    struct board_slot {
        struct heap_node node;
        bool is_due;
    } * slots;
    struct heap due; /* by position */
    size_t members;
    size_t witness;     /* where an active request was last found */
    const void *origin; /* the array's address; only ever compared */
    bool is_in_use;     /* by a call that has called the program back */
};

struct board *board_create(size_t room);
void board_destroy(struct board *board);

/* These are O(log count). A request that is put must be on no board, and its position empty. */
void board_put(struct board *board, size_t position, MPI_Request handle, struct request *request);
void board_vacate(struct board *board, size_t position);
void board_mark_due(struct board *board, size_t position);
/* Requires one that is due. */
size_t board_first_due(const struct board *board);
void board_pass_first(struct board *board);

/* For a request that may have become complete. */
static inline void board_notice(const struct request *request)
{
    if (UNLIKELY(request->place))
        board_mark_due(request->endpoint->owner->board, request->place - 1);
}

static inline void board_forget(const struct request *request)
{
    if (UNLIKELY(request->place))
        board_vacate(request->endpoint->owner->board, request->place - 1);
}
