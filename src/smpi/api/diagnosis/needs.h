/* What the ranks wait for. Nothing is recorded for this while they run: it is read from the queues
 * of the communicators and from the calls' arguments, in O(ranks + what is pending). */
#pragma once

#include "smpi/core/message.h"

enum need_kind { NEED_MESSAGE, NEED_RECEIVER, NEED_COLLECTIVE, NEED_DEED };

struct need {
    const struct rank *rank;
    const struct rank *peer; /* who could meet it; null if any of several could */
    enum need_kind kind;
    const struct endpoint *endpoint; /* the rank's own */
    int tag;
    int64_t bytes;
    const char *deed; /* what the peer must do, in words */
    size_t order;     /* in which it was found */
};

struct pending_message {
    const struct message *message;
    int to;
};

/* Each list ascends by rank: of the need, or to which the message goes. */
struct needs {
    VECTOR(struct need) list;
    VECTOR(struct pending_message) messages; /* of the program's, that no receive has matched */
};

struct needs needs_gather(struct world *world);
void needs_destroy(struct needs *needs);

/* A rank's needs follow each other. Returns how many it has. */
size_t needs_of(const struct needs *needs, const struct rank *rank, const struct need **first);
/* A message that would meet the need but for its tag, its source or its communicator; or null. */
const struct message *needs_near_miss(const struct needs *needs, const struct need *need);

void word_need(char **text, const struct need *need);
/* "8 bytes from rank 1 to rank 0 with tag 5 on MPI_COMM_WORLD, sent in MPI_Send at app.c:12" */
void word_message(char **text, const struct message *message);
