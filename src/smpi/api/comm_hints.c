#include "smpi/api/comm_hints.h"

#include "smpi/colls/locality.h"

#include <strings.h>
#include <unistd.h>

#define RESOURCE_KEY "mpi_hw_resource_type"

/* MPICH's own type of split, which programs built for it may use. */
enum { TYPE_NEIGHBOURHOOD = 4 };

/* All that a platform says of a host's inside is how many cores it has. */
enum resource { NO_RESOURCE, HOST, CORE };

static const struct hint hints[] = {
    {"mpi_assert_no_any_tag", "false"},
    {"mpi_assert_no_any_source", "false"},
    {"mpi_assert_exact_length", "false"},
    {"mpi_assert_allow_overtaking", "false"},
    {RESOURCE_KEY, NULL},
    {NULL, NULL},
};

void endpoint_keep_hints(struct endpoint *endpoint, const struct info *info)
{
    if (endpoint)
        info_keep_hints(&endpoint->hints, info, hints);
}

struct info *info_of_endpoint(const struct endpoint *endpoint)
{
    return info_of_hints(endpoint->hints, hints);
}

static enum resource resource_named(const char *name)
{
    static const char prefix[] = "hwloc://";
    if (!name)
        return NO_RESOURCE;
    if (strncasecmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    if (strcasecmp(name, "mpi_shared_memory") == 0 || strcasecmp(name, "machine") == 0)
        return HOST;
    return strcasecmp(name, "core") == 0 ? CORE : NO_RESOURCE;
}

static int colour_on(struct endpoint *endpoint, enum resource resource)
{
    if (resource == HOST)
        return endpoint->host;
    /* Ranks that outnumber their host's cores are bound to none. */
    return resource == CORE && !endpoint->owner->is_crowded ? endpoint->owner->process.index
                                                            : MPI_UNDEFINED;
}

/* All ranks see the same files. */
static int colour_by_folder(const struct call *call, const char *folder)
{
    call_resume(call);
    return folder && access(folder, F_OK) == 0 ? 0 : MPI_UNDEFINED;
}

static int split_unguided(struct call *call, int key, struct info *info, struct endpoint **part)
{
    struct comm *all = endpoint_among_all(call->endpoint)->comm;
    enum resource resource = locality_of(all)->hosts > 1 ? HOST
                             : all->size > 1             ? CORE
                                                         : NO_RESOURCE;
    call_split(call, colour_on(call->endpoint, resource), key, part);
    if (*part) {
        struct info *chosen = info ? info : info_copy(NULL);
        info_set(chosen, RESOURCE_KEY, resource == HOST ? "Machine" : "Core");
        endpoint_keep_hints(*part, chosen);
        if (!info)
            info_free(chosen);
    }
    return call->error;
}

int call_split_by_type(struct call *call, int type, int key, struct info *info,
                       struct endpoint **part)
{
    int colour = MPI_UNDEFINED;
    if (type == MPI_COMM_TYPE_HW_UNGUIDED)
        return split_unguided(call, key, info, part);
    if (type == MPI_COMM_TYPE_SHARED)
        colour = colour_on(call->endpoint, HOST);
    else if (type == MPI_COMM_TYPE_HW_GUIDED)
        colour = colour_on(call->endpoint, resource_named(info_get(info, RESOURCE_KEY)));
    else if (type == TYPE_NEIGHBOURHOOD)
        colour = colour_by_folder(call, info_get(info, "nbhd_common_dirname"));
    else if (type != MPI_UNDEFINED)
        return call_fail(call, MPI_ERR_ARG, "split_type is %d, which is no type of split", type);
    call_split(call, colour, key, part);
    endpoint_keep_hints(*part, info);
    return call->error;
}
