#include "smpi/api/communicators.h"

#include "base/text.h"
#include "smpi/api/errors.h"
#include "smpi/api/groups.h"

MPI_Comm comm_handle(struct call *call, struct endpoint *endpoint)
{
    if (!endpoint)
        return MPI_COMM_NULL;
    errhandler_attach(&endpoint->errhandler, call->endpoint->errhandler);
    return endpoint->handle = call_new_handle(call, HANDLE_COMM, endpoint);
}

int call_split(struct call *call, int colour, int key, struct endpoint **part)
{
    if (colour == MPI_UNDEFINED || check_range(call, "color", colour, 0, INT_MAX, MPI_ERR_ARG))
        *part = comm_split(call->endpoint, colour, key);
    return call->error;
}

int call_split_by_type(struct call *call, int type, int key, struct endpoint **part)
{
    if (type != MPI_COMM_TYPE_SHARED && type != MPI_UNDEFINED)
        return call_fail(call, MPI_ERR_ARG,
                         "split_type is neither MPI_COMM_TYPE_SHARED nor MPI_UNDEFINED");
    return call_split(call, type == MPI_UNDEFINED ? MPI_UNDEFINED : call->rank->host, key, part);
}

int call_create_comm(struct call *call, struct group *group, struct endpoint **part)
{
    *part = comm_from_group(call->endpoint, group);
    if (*part && (*part)->comm->group != group)
        return call_fail(call, MPI_ERR_GROUP,
                         "not every member of the group made this call with it");
    return MPI_SUCCESS;
}

int call_create_among(struct call *call, struct group *group, struct endpoint **part)
{
    if (group_rank_of(group, call->rank->process.index) < 0)
        return MPI_SUCCESS;
    /* One member's check serves all. */
    if (!group->assembling && !group_is_within(group, call->endpoint->comm->group))
        return call_fail(call, MPI_ERR_GROUP, "the group has members outside the communicator");
    *part = comm_assemble(call->rank, group);
    return MPI_SUCCESS;
}

int compare_comms(const struct endpoint *a, const struct endpoint *b)
{
    if (!a->comm->remote != !b->comm->remote)
        return MPI_UNEQUAL;
    int groups = compare_groups(a->comm->group, b->comm->group);
    if (a->comm->remote) /* the outcomes are numbered from the closest to the farthest */
        groups =
            (int)max_int64(groups, compare_groups(a->comm->remote->group, b->comm->remote->group));
    return groups == MPI_IDENT && a != b ? MPI_CONGRUENT : groups;
}

const char *endpoint_name(const struct endpoint *endpoint)
{
    if (endpoint->name)
        return endpoint->name;
    if (endpoint->comm == endpoint->comm->world->comm)
        return "MPI_COMM_WORLD";
    return endpoint->handle == MPI_COMM_SELF ? "MPI_COMM_SELF" : "";
}

void endpoint_set_name(struct endpoint *endpoint, const char *name)
{
    memory_free(endpoint->name);
    endpoint->name = text_copy(name);
}
