/* The functions on intercommunicators. */
#pragma once

#include "smpi/api/communicators.h"
#include "smpi/intercomm_create.h"

/* intercomm_connect() on the call's communicator, with its failure put in words. */
int call_connect_groups(struct call *call, int leader, struct leader_link link,
                        struct endpoint **result);
int call_create_intercomm(struct call *call, int leader, MPI_Comm peer_comm, int remote_leader,
                          int tag, struct endpoint **result);
