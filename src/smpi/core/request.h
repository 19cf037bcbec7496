/* A send or a receive, from its start to its completion, and waiting for that. */
#pragma once

#include "smpi/core/comm.h"
#include "smpi/core/span.h"

enum request_kind {
    REQUEST_RECEIVE,
    SEND_STANDARD,
    SEND_SYNCHRONOUS,
    SEND_BUFFERED, /* from the attached buffer: it may wait, but the program does not */
    SEND_INSTANT,  /* to oneself, within one call: a copy that takes no time */
    REQUEST_TASK,  /* see task.h */
};

enum request_state { REQUEST_INACTIVE, REQUEST_PENDING, REQUEST_COMPLETE };

struct status {
    int64_t bytes;
    int source, tag, error;
    bool is_cancelled;
    bool is_of_inactive; /* or of a null request: MPI then wants its error cleared too */
};

#define EMPTY_STATUS ((struct status){.source = MPI_ANY_SOURCE, .tag = MPI_ANY_TAG})

/* An actor that waits for a number of completions. */
struct waiter {
    struct actor *actor;
    int missing;
    double
        busy_until; /* with the overheads of those that have completed, paid one after the other */
};

struct request {
    struct match_entry entry; /* its envelope's source is the peer, of a send too */
    struct endpoint *endpoint;
    struct span data;
    struct waiter *waiter;
    union {
        struct request *sender;  /* of a matched receive, if that send completes with it */
        struct message *message; /* of a send, while that needs its buffer or can cancel it */
    };
    struct status status;
    double overhead; /* owed by whoever finds it complete */
    uint8_t kind, channel, state;
    bool is_queued : 1; /* a receive that waits for its message */
    bool is_persistent : 1;
    bool is_abandoned : 1; /* frees itself when it completes */
    bool can_cancel : 1;   /* it ends by request_free(), so its message may point to it */
    bool is_listed : 1;    /* has meaning only while the API looks for repeats in an array */
    uint32_t place;        /* its position on its rank's board plus one, or 0: see board.h */
};

static inline void request_init(struct request *request, enum request_kind kind,
                                struct endpoint *endpoint, enum channel channel,
                                const struct span *data, int peer, int tag)
{
    request->entry.envelope = (struct envelope){peer, tag};
    request->endpoint = endpoint;
    request->data = *data;
    request->waiter = NULL;
    request->overhead = 0;
    request->kind = (uint8_t)kind;
    request->channel = (uint8_t)channel;
    request->state = REQUEST_INACTIVE;
    request->is_queued = request->is_persistent = request->is_abandoned = false;
    request->can_cancel = request->is_listed = false;
    request->place = 0;
}

/* An inactive request on the program's channel, which keeps its communicator and type alive. */
struct request *request_create(enum request_kind kind, struct endpoint *endpoint,
                               const struct span *data, int peer, int tag);
/* If it is pending, it still completes. */
void request_free(struct request *request);

void request_complete(struct request *request);

/* Blocks until the request is no longer pending, and pays its overhead. */
void request_wait(struct request *request);
/* The same for each of them; null entries are skipped. */
void request_wait_all(struct request *const *requests, size_t count, struct world *world);
