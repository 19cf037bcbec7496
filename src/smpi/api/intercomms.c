#include "smpi/api/intercomms.h"

int call_connect_groups(struct call *call, int leader, struct leader_link link,
                        struct endpoint **result)
{
    int error = intercomm_connect(call->endpoint, leader, link, result);
    if (error == MPI_SUCCESS || call->error != MPI_SUCCESS)
        return call->error;
    return call_fail(call, error, "%s",
                     error == MPI_ERR_COMM ? "the two groups overlap, or their link is invalid"
                                           : "the call failed at the rank that leads it");
}

static struct leader_link link_of_leader(struct call *call, MPI_Comm handle, int peer, int tag)
{
    struct endpoint *endpoint = NULL;
    if (check_comm(call, "peer_comm", handle, &endpoint) &&
        check_range(call, "remote_leader", peer, 0, endpoint->comm->peer_count - 1, MPI_ERR_RANK) &&
        check_range(call, "tag", tag, 0, TAG_UPPER_BOUND, MPI_ERR_TAG)) {
        int world_rank = endpoint->comm->peers[peer].owner->process.index;
        if (group_rank_of(call->endpoint->comm->group, world_rank) < 0)
            return (struct leader_link){endpoint, peer, MPI_SUCCESS};
        call_fail(call, MPI_ERR_RANK, "remote_leader is a member of local_comm");
    }
    return (struct leader_link){.error = call->error};
}

int call_create_intercomm(struct call *call, int leader, MPI_Comm peer_comm, int remote_leader,
                          int tag, struct endpoint **result)
{
    struct leader_link link = {0};
    if (call->endpoint->rank == leader)
        link = link_of_leader(call, peer_comm, remote_leader, tag);
    return call_connect_groups(call, leader, link, result);
}
