/* Making intercommunicators out of two groups that have no communicator in common. Each group
 * agrees on a context; the leaders swap their lists of members, and broadcast what they got. */
#pragma once

#include "smpi/core/comm.h"

/* How a leader reaches the other. Without an endpoint, the leader has failed with `error`, which
 * its whole group then gets. */
struct leader_link {
    struct endpoint *endpoint;
    int peer, error;
};

/* Collective over `local`. Only the leader's link is read. Returns an error class, which is
 * MPI_ERR_COMM if the groups overlap. */
int intercomm_connect(struct endpoint *local, int leader, struct leader_link link,
                      struct endpoint **result);

/* A link on a communicator of the two leaders alone, to be released with comm_unref(). Blocks until
 * the other asks for it too. */
struct leader_link leader_link_to(struct rank *rank, int other_world_rank);
