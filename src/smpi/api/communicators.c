#include "smpi/api/communicators.h"

#include "base/text.h"
#include "smpi/api/errors.h"
#include "smpi/api/groups.h"

MPI_Comm comm_handle(struct call *call, struct endpoint *endpoint)
{
    if (!endpoint)
        return MPI_COMM_NULL;
    if (endpoint->comm->is_too_many) {
        comm_unref(endpoint->comm);
        call_fail(call, MPI_ERR_OTHER,
                  "a rank has %d communicators already: free those that are done with",
                  MAX_COMMUNICATORS);
        return MPI_COMM_NULL;
    }
    errhandler_attach(&endpoint->errhandler,
                      call->scope ? call->scope->errhandler : call->endpoint->errhandler);
    return endpoint->handle = call_new_handle(call, HANDLE_COMM, endpoint);
}

int call_split(struct call *call, int colour, int key, struct endpoint **part)
{
    if (colour == MPI_UNDEFINED || check_range(call, "color", colour, 0, INT_MAX, MPI_ERR_ARG))
        *part = comm_split(call->endpoint, colour, key);
    return call->error;
}

int call_create_comm(struct call *call, struct group *group, struct endpoint **part)
{
    *part = comm_from_group(call->endpoint, group);
    if (*part && (*part)->comm->group != group)
        return call_fail(call, MPI_ERR_GROUP,
                         "not every member of the group made this call with it");
    return MPI_SUCCESS;
}

int call_assemble(struct call *call, struct group *group, struct endpoint **part)
{
    if (group_rank_of(group, call->rank->process.index) < 0)
        return MPI_SUCCESS;
    /* One member's check serves all. */
    if (call->endpoint && !group->assembling &&
        !group_is_within(group, call->endpoint->comm->group))
        return call_fail(call, MPI_ERR_GROUP, "the group has members outside the communicator");
    *part = comm_assemble(call->rank, group);
    return MPI_SUCCESS;
}

int compare_comms(struct call *call, const struct endpoint *a, const struct endpoint *b)
{
    if (!a->comm->remote != !b->comm->remote)
        return MPI_UNEQUAL;
    int groups = compare_groups(call, a->comm->group, b->comm->group);
    if (a->comm->remote) /* the outcomes are numbered from the closest to the farthest */
        groups = (int)max_int64(
            groups, compare_groups(call, a->comm->remote->group, b->comm->remote->group));
    return groups == MPI_IDENT && a != b ? MPI_CONGRUENT : groups;
}

const char *endpoint_name(const struct endpoint *endpoint)
{
    if (endpoint->name)
        return endpoint->name;
    if (endpoint == comm_world(endpoint->owner))
        return "MPI_COMM_WORLD";
    return endpoint->handle == MPI_COMM_SELF ? "MPI_COMM_SELF" : "";
}

void endpoint_set_name(struct endpoint *endpoint, const char *name)
{
    memory_free(endpoint->name);
    endpoint->name = text_copy(name);
}
