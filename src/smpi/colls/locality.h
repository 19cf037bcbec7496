/* Which members of a communicator share a host. The simulator knows the placement, so finding out
 * costs no simulated time. One copy serves all the members. */
#pragma once

#include "smpi/core/comm.h"

/* Hosts are numbered in the order of their lowest ranks, which are their leaders. */
struct locality {
    int hosts;
    int *leaders;
    int *by_host;               /* all the ranks, host after host, ascending */
    int *host_start;            /* in `by_host`, and one more for the end */
    int *host_of, *position_of; /* of each rank; the position is within its host */
};

/* O(size) the first time, then O(1). */
const struct locality *locality_of(struct comm *comm);
/* Whether it spans several hosts, of which some hold several of its members. */
bool comm_has_two_levels(struct comm *comm);
