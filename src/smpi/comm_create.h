/* Making communicators. Each costs the messages that MPICH would send: an allreduce that agrees on
 * a context, after an allgather of colours and keys for a split. Those messages carry no data,
 * since one rank works out the result for all, in O(P log P).
 *
 * All return the caller's endpoint in the new communicator. */
#pragma once

#include "smpi/core/comm.h"

struct endpoint *comm_dup(struct endpoint *parent);
/* Null for the colour MPI_UNDEFINED. */
struct endpoint *comm_split(struct endpoint *parent, int colour, int key);
/* Groups must be equal or disjoint. Null for a rank that is not in its own. */
struct endpoint *comm_from_group(struct endpoint *parent, struct group *group);

/* MPI_COMM_SELF, which is made when it is first needed. */
struct endpoint *comm_self(struct rank *rank);
