#include "smpi/api/windows.h"

#include "smpi/api/attributes.h"
#include "smpi/api/environment.h"
#include "smpi/api/errors.h"
#include "smpi/api/window_calls.h"

#include <inttypes.h>

/* They are kept to be given back. None changes what a window does. */
static const struct hint hints[] = {
    {"no_locks", "false"},
    {"accumulate_ordering", "rar,raw,war,waw"},
    {"accumulate_ops", "same_op_no_op"},
    {"same_size", "false"},
    {"same_disp_unit", "false"},
    {"alloc_shared_noncontig", "false"},
    {NULL},
};

MPI_Win win_handle(struct call *call, struct member *member)
{
    return member->endpoint->handle = call_new_handle(call, HANDLE_WIN, member);
}

static const char *explain(int error)
{
    if (error == MPI_ERR_RMA_SHARED)
        return "the ranks of comm are not all on one host: split it with MPI_COMM_TYPE_SHARED";
    return error == MPI_ERR_NO_MEM ? "the system refused the memory"
                                   : "the ranks ask for different kinds of window";
}

int call_create_window(struct call *call, struct window_shape shape, const struct info *info,
                       void *base_out, struct member **member)
{
    if (shape.flavor == MPI_WIN_FLAVOR_CREATE && shape.size > 0 &&
        !check_pointer(call, "base", shape.base))
        return call->error;
    shape.alignment = alignment_asked(info);
    int error = window_create(call->endpoint, &shape, member);
    if (error)
        return call_fail(call, error, "%s", explain(error));
    keep_window_hints(*member, info);
    call_resume(call);
    if (base_out)
        memcpy(base_out, &(*member)->base, sizeof(void *));
    return MPI_SUCCESS;
}

int call_free_window(struct call *call, struct member *member)
{
    call_resume(call);
    if (!check_no_epoch(call, member) || !delete_attributes(call, member->endpoint->handle))
        return call->error;
    errhandler_attach(&member->endpoint->errhandler, NULL);
    window_free(member);
    return MPI_SUCCESS;
}

static bool check_flavor(struct call *call, const struct member *member, int flavor,
                         const char *maker)
{
    if (member->window->flavor != flavor)
        call_fail(call, MPI_ERR_RMA_FLAVOR, "win was not made by %s", maker);
    return call->error == MPI_SUCCESS;
}

static bool check_dynamic(struct call *call, const struct member *member)
{
    return check_flavor(call, member, MPI_WIN_FLAVOR_DYNAMIC, "MPI_Win_create_dynamic");
}

int call_attach(struct call *call, struct member *member, void *base, int64_t bytes)
{
    if (check_dynamic(call, member) && (bytes == 0 || check_pointer(call, "base", base)) &&
        !window_attach(member, base, bytes))
        call_fail(call, MPI_ERR_RMA_ATTACH,
                  "the %" PRId64 " bytes at %p overlap memory that is attached already", bytes,
                  base);
    return call->error;
}

int call_detach(struct call *call, struct member *member, const void *base)
{
    if (check_dynamic(call, member) && !window_detach(member, base))
        call_fail(call, MPI_ERR_BASE, "base (%p) is not the start of attached memory", base);
    return call->error;
}

int call_query_shared(struct call *call, const struct member *member, int rank, int64_t *size,
                      int64_t *unit, void *base_out)
{
    if (!check_flavor(call, member, MPI_WIN_FLAVOR_SHARED, "MPI_Win_allocate_shared"))
        return call->error;
    const struct window *window = member->window;
    member = &window->members[rank == MPI_PROC_NULL ? window->first_with_memory : rank];
    *size = member->size;
    *unit = member->unit;
    memcpy(base_out, &member->base, sizeof member->base);
    return MPI_SUCCESS;
}

void keep_window_hints(struct member *member, const struct info *info)
{
    info_keep_hints(&member->hints, info, hints);
}

struct info *window_hints(const struct member *member)
{
    return info_of_hints(member->hints, hints);
}
