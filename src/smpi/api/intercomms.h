/* The functions on intercommunicators. */
#pragma once

#include "smpi/api/communicators.h"
#include "smpi/intercomm_create.h"

/* Joins `local` to the group that `partner` leads. Only the leader's partner is read: null if its
 * call has failed, which then fails for all. */
int call_connect_through(struct call *call, struct endpoint *local, int leader,
                         struct rank *partner, struct endpoint **result);
int call_connect_bare_groups(struct call *call, struct group *group, int leader,
                             MPI_Group remote_group, int remote_leader, struct endpoint **result);
int call_create_intercomm(struct call *call, int leader, MPI_Comm peer_comm, int remote_leader,
                          int tag, struct endpoint **result);
