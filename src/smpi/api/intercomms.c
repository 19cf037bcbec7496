#include "smpi/api/intercomms.h"

static int call_connect_groups(struct call *call, struct endpoint *local, int leader,
                               struct leader_link link, struct endpoint **result)
{
    int error = intercomm_connect(local, leader, link, result);
    if (error == MPI_SUCCESS || call->error != MPI_SUCCESS)
        return call->error;
    return call_fail(call, error, "%s",
                     error == MPI_ERR_COMM ? "the two groups overlap, or their link is invalid"
                                           : "the call failed at the rank that leads it");
}

int call_connect_through(struct call *call, struct endpoint *local, int leader,
                         struct rank *partner, struct endpoint **result)
{
    if (!partner)
        return call_connect_groups(call, local, leader, (struct leader_link){.error = call->error},
                                   result);
    struct leader_link link = leader_link_to(call->rank, partner->process.index);
    call_connect_groups(call, local, leader, link, result);
    comm_unref(link.endpoint->comm);
    return call->error;
}

static struct leader_link link_of_leader(struct call *call, MPI_Comm peer_comm, int leader, int tag)
{
    struct endpoint *endpoint = NULL;
    if (check_comm(call, "peer_comm", peer_comm, &endpoint) &&
        check_range(call, "remote_leader", leader, 0, endpoint->comm->peer_count - 1,
                    MPI_ERR_RANK) &&
        check_range(call, "tag", tag, 0, TAG_UPPER_BOUND, MPI_ERR_TAG)) {
        int world_rank = endpoint->comm->peers[leader].owner->process.index;
        if (group_rank_of(call->endpoint->comm->group, world_rank) < 0)
            return (struct leader_link){endpoint, leader, MPI_SUCCESS};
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
    return call_connect_groups(call, call->endpoint, leader, link, result);
}

static struct rank *other_leader(struct call *call, const struct group *own_group,
                                 MPI_Group remote_group, int remote_leader)
{
    struct group *group = NULL;
    if (check_group(call, "remote_group", remote_group, &group) &&
        check_range(call, "remote_leader", remote_leader, 0, group->size - 1, MPI_ERR_RANK)) {
        if (!group_overlaps(own_group, group))
            return &call->rank->world->ranks[group_world_rank(group, remote_leader)];
        call_fail(call, MPI_ERR_GROUP, "the two groups overlap");
    }
    return NULL;
}

int call_connect_bare_groups(struct call *call, struct group *group, int leader,
                             MPI_Group remote_group, int remote_leader, struct endpoint **result)
{
    if (group->size == 0 || remote_group == MPI_GROUP_EMPTY)
        return MPI_SUCCESS;
    if (group_rank_of(group, call->rank->process.index) < 0)
        return call_fail(call, MPI_ERR_GROUP, "the rank is no member of local_group");
    if (!check_range(call, "local_leader", leader, 0, group->size - 1, MPI_ERR_RANK))
        return call->error;
    struct endpoint *local = comm_assemble(call->rank, group);
    struct rank *partner =
        local->rank == leader ? other_leader(call, group, remote_group, remote_leader) : NULL;
    call_connect_through(call, local, leader, partner, result);
    comm_unref(local->comm);
    return call->error;
}
