/* The point-to-point protocol. docs/model.md gives the dates.
 *
 * Data are copied when a send and a receive match, and the network then carries only time. A send
 * that may return before it is matched leaves a copy behind. */
#pragma once

#include "smpi/core/request.h"

enum { MESSAGE_SHORT_BYTES = 64 };

/* A send that has found no receive yet. */
struct message {
    struct match_entry entry;
    struct endpoint *to;
    struct request *sender;       /* while the data are still in its buffer */
    struct request *receiver;     /* if it was matched while under way */
    const struct request *origin; /* only ever compared: it may be gone */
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
    bool has_copy;         /* of its own, in the arena */
    const void *sent_from; /* the return address of the call */
    char short_copy[MESSAGE_SHORT_BYTES];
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
/* Completes the request as cancelled if it is still unmatched. A send searches its peer's queue. */
void request_cancel(struct request *request);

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
