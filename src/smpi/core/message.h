/* The point-to-point protocol. docs/model.md gives the dates.
 *
 * Data are copied when a send and a receive match, and the network then carries only time. A send
 * that may return before it is matched leaves a copy behind. In a long queue, equal messages in a
 * row share one. */
#pragma once

#include "smpi/core/request.h"

enum { MESSAGE_SHORT_BYTES = 64 };

/* A send that has found no receive yet. */
struct message {
    struct match_entry entry;
    struct endpoint *to;
    struct request *sender;   /* while the data are still in its buffer */
    struct request *receiver; /* if it was matched while under way */
    struct request *origin;   /* which can still cancel it */
    struct span data;
    int64_t bytes;
    double visible_from; /* the date of the send, until a probe has added the envelope's delay */
    enum {
        MESSAGE_WAITING,
        MESSAGE_PROBED,
        MESSAGE_UNDER_WAY,
        MESSAGE_ARRIVED,
        MESSAGE_CANCELLED
    } state;
    uint8_t channel;
    bool is_queued;
    bool has_copy;         /* in the arena */
    const void *sent_from; /* the return address of the call */
    union {
        char short_copy[MESSAGE_SHORT_BYTES];
        struct {
            size_t *sharers;      /* how many messages have this copy; null if it is the only one */
            size_t like_it_ahead; /* in its queue, in a row, when it was copied */
        } copy;
    };
};

enum call_style {
    BLOCKING,
    NONBLOCKING,
    /* Nonblocking, within a call that waits for other things too. A send that completes at once
     * then only lends its buffer, until request_reclaim(): it is usually matched by then, and saves
     * a copy. */
    LENDING,
};

/* Starts an inactive request. A send may first block for its overhead, which depends on the
 * style. */
void request_start(struct request *request, enum call_style style);
void request_reclaim(struct request *send);
/* Starts a receive of a message that was taken out of its queue. */
void request_start_matched(struct request *receive, struct message *message);
/* Completes the request as cancelled if it is still unmatched. O(1). */
void request_cancel(struct request *request);
/* Takes a message out of its queue, after which it cannot be cancelled. */
void message_dequeue(struct message *message);

/* For a request that is no longer pending, and that the program is done with. */
static inline void request_let_message_go(struct request *request)
{
    if (request->kind != REQUEST_RECEIVE && request->kind != REQUEST_TASK && request->message) {
        request->message->origin = NULL;
        request->message = NULL;
    }
}

/* In seconds. Always 0 unless the world has overheads. */
double rank_overhead(const struct rank *rank, enum overhead kind, int64_t bytes) RARELY_CALLED;

/* A blocking send, receive or both. A peer may be MPI_PROC_NULL. */
void message_send(struct endpoint *from, enum channel channel, const struct span *data, int peer,
                  int tag, enum request_kind kind);
struct status message_receive(struct endpoint *to, enum channel channel, const struct span *data,
                              int peer, int tag);
struct status message_exchange(struct endpoint *self, enum channel channel, const struct span *out,
                               int target_peer, int send_tag, const struct span *in, int source,
                               int receive_tag);
