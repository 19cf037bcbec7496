/* Searches in a long array of requests, at O(log n) each over a loop of calls.
 *
 * The program may change its array between two calls, and only reading all of it would tell. But
 * while all the rank's requests are on its board, each position that matters is due, and is read
 * again. Otherwise the array is compared with the board, at the speed of memcmp(), before a search
 * concludes that nothing is complete. A bad handle fails the call in which it is read. */
#pragma once

#include "smpi/api/request_list.h"
#include "smpi/core/board.h"

/* Fits the rank's board to the list, which then takes its requests from there. */
bool long_list_open(struct call *call, struct request_list *list);

/* These make the rank resident. They return the list's count if there is no such request, or if
 * they have failed the call. */
size_t long_list_find_complete(struct call *call, const struct request_list *list);
size_t long_list_find_active(struct call *call, const struct request_list *list, bool is_pending);
/* Stores the positions of the complete requests in rising order, and returns their number. All of
 * them must then be given back. */
size_t long_list_take_complete(struct call *call, const struct request_list *list, int *positions);

/* When a call has given requests back. */
static inline void long_list_tidy(struct rank *rank)
{
    if (UNLIKELY(rank->board) && rank->board->members == 0 && !rank->board->is_in_use) {
        board_destroy(rank->board);
        rank->board = NULL;
    }
}
