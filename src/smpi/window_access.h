/* Reading and writing another member's memory. docs/model.md gives the dates.
 *
 * An access has its effect, all at once, when it reaches its target, and after the earlier ones of
 * its origin. So each is atomic, and no rank sees data before they have crossed the network. */
#pragma once

#include "smpi/core/op.h"
#include "smpi/core/request.h"
#include "smpi/window.h"

/* What an epoch has given an origin on one target. */
enum right { RIGHT_NONE, RIGHT_STARTED, RIGHT_UNCHECKED, RIGHT_SHARED, RIGHT_EXCLUSIVE };

/* From one member to another. It exists only while it holds something. */
struct access_line {
    struct member *origin, *target;
    struct list_node *transits; /* that have had no effect yet, oldest first */
    int64_t incomplete[COMPLETIONS];
    struct event receipt; /* the target's word that it has had them all */
    enum right right;
    int posts; /* of the target, that no start has used */
};

struct access_line *line_find(const struct member *origin, int target);
/* Makes it if need be. */
struct access_line *line_open(struct member *origin, int target);
/* Frees it if it holds nothing. */
void line_tidy(struct access_line *line);
void window_drop_lines(struct window *window);

/* A put replaces, and a get fetches with MPI_NO_OP. A span that plays no part has no type. */
struct access {
    struct span data, result, target;
    const struct op *op;
    const struct span *expected; /* if given, the operation applies only to this value */
};

/* Settles the rank first, and may block. The request, if any, completes locally. */
void window_access(struct member *origin, int target, const struct access *access,
                   struct request *request);
/* Sends an empty message behind the line's accesses, which calls `effect` when it arrives. */
void line_notify(struct access_line *line, void (*effect)(struct access_line *line));

/* Each returns whether it had to wait. */
bool window_await(struct member *origin, int target, enum completion completion);
bool window_await_all(struct member *origin, enum completion completion);

/* The cost of a call that involves no other rank. A rank may be spinning on such calls, unless it
 * `has_progressed`. May block. */
void window_owe_local_call(const struct member *member, bool has_progressed);
