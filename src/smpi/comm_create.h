/* Making communicators. Each costs the messages that MPICH would send: an allreduce that agrees on
 * a context, after an allgather of colours and keys for a split. Those messages carry no data,
 * since one rank works out the result for all, in O(P log P).
 *
 * All return the caller's endpoint in the new communicator. An intercommunicator's parts are
 * intercommunicators, and null where one side would be empty. */
#pragma once

#include "smpi/colls/coll.h"

/* The collective calls that make communicators, numbered after the others. */
enum making {
    MAKING_DUPLICATE = COLL_OPERATIONS,
    MAKING_SPLIT,
    MAKING_FROM_GROUP,
    MAKING_MERGER,
    MAKING_INTERCOMM,
    MAKING_TOPOLOGY,
};

/* No rank can return from this before every rank has called it. */
void comm_agree_on_context(struct endpoint *parent, const struct meeting *meeting);
/* Likewise, at the cost of an allgather of a few bytes from each. */
void comm_gather_phantoms(struct endpoint *member, const struct meeting *meeting, int64_t bytes);

/* With `request`, returns at once, and the agreement goes on in a request that has been started.
 * That request fails, and the result is null, if there are too many communicators. */
struct endpoint *comm_dup_as(struct endpoint *parent, struct request **request);

static inline struct endpoint *comm_dup(struct endpoint *parent)
{
    return comm_dup_as(parent, NULL);
}

/* Null for the colour MPI_UNDEFINED. */
struct endpoint *comm_split(struct endpoint *parent, int colour, int key);
/* The same without the allgather, for colours that each rank could work out for all. */
struct endpoint *comm_for_topology(struct endpoint *parent, int colour);
/* Groups must be equal or disjoint. Null for a rank that is not in its own. */
struct endpoint *comm_from_group(struct endpoint *parent, struct group *group);
/* Called by the members of the group, and by nobody else. */
struct endpoint *comm_assemble(struct rank *rank, struct group *group);
struct endpoint *intercomm_merge(struct endpoint *parent, bool high);

/* MPI_COMM_SELF, which is made when it is first needed. */
struct endpoint *comm_self(struct rank *rank);
