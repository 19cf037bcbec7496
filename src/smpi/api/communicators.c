#include "smpi/api/communicators.h"

#include "base/text.h"
#include "smpi/api/errors.h"
#include "smpi/api/groups.h"

MPI_Comm comm_handle(struct call *call, struct endpoint *endpoint)
{
    if (!endpoint)
        return MPI_COMM_NULL;
    errhandler_attach(endpoint, call->endpoint->errhandler);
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

int call_get_attribute(struct call *call, int key, void *value, int64_t *found)
{
    static const int keys[PREDEFINED_ATTRIBUTES] = {
        MPI_TAG_UB,        MPI_HOST,         MPI_IO,    MPI_WTIME_IS_GLOBAL,
        MPI_UNIVERSE_SIZE, MPI_LASTUSEDCODE, MPI_APPNUM};
    struct job *job = job_of(call->rank);
    const int values[PREDEFINED_ATTRIBUTES] = {
        TAG_UPPER_BOUND, MPI_PROC_NULL, MPI_ANY_SOURCE, true, job->world.size, MPI_ERR_LASTCODE, 0};
    for (int i = 0; i < PREDEFINED_ATTRIBUTES; i++) {
        if (keys[i] != key)
            continue;
        int *address = &job->attributes[i];
        *address = values[i];
        memcpy(value, &address, sizeof address);
        *found = true;
        return MPI_SUCCESS;
    }
    return call_fail(call, MPI_ERR_KEYVAL, "%#x is no attribute key", (unsigned)key);
}
