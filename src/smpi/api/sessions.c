#include "smpi/api/sessions.h"

#include "base/text.h"
#include "smpi/api/environment.h"

#include <strings.h>

static const char *const set_names[PROCESS_SETS] = {"mpi://WORLD", "mpi://SELF"};
static const char *const level_names[] = {"MPI_THREAD_SINGLE", "MPI_THREAD_FUNNELED",
                                          "MPI_THREAD_SERIALIZED", "MPI_THREAD_MULTIPLE"};

bool check_session(struct call *call, const char *name, MPI_Session handle,
                   struct session **session)
{
    *session = call_object(call, HANDLE_SESSION, handle);
    if (!*session)
        return REJECT(handle, call, name, handle, MPI_ERR_SESSION);
    call->scope = &(*session)->scope;
    return true;
}

bool check_process_set(struct call *call, const char *name, const char *text, struct group **group)
{
    if (!check_pointer(call, name, text))
        return false;
    if (strcasecmp(text, set_names[SET_WORLD]) == 0)
        *group = comm_world(call->rank)->comm->group;
    else if (strcasecmp(text, set_names[SET_SELF]) == 0)
        *group = comm_self(call->rank)->comm->group;
    else
        call_fail(call, MPI_ERR_ARG, "%s is \"%s\", and the process sets are %s and %s", name, text,
                  set_names[SET_WORLD], set_names[SET_SELF]);
    return call->error == MPI_SUCCESS;
}

bool check_first_errhandler(struct call *call, const char *name, MPI_Errhandler handle, int object,
                            struct error_scope *scope)
{
    *scope = (struct error_scope){NULL, object};
    if (!check_errhandler(call, name, handle, &scope->errhandler))
        return false;
    if (scope->errhandler->function && scope->errhandler->kind != handle_kind_of(object)) {
        call_fail(call, MPI_ERR_ARG, "%s is for another kind of object", name);
        return false;
    }
    call->scope = scope;
    return true;
}

bool check_string_tag(struct call *call, const char *name, const char *tag)
{
    if (check_pointer(call, name, tag) && strlen(tag) >= MPI_MAX_STRINGTAG_LEN)
        call_fail(call, MPI_ERR_ARG, "%s is too long for MPI_MAX_STRINGTAG_LEN", name);
    return call->error == MPI_SUCCESS;
}

MPI_Session session_handle(struct call *call, struct session *session)
{
    session->scope.handle = call_new_handle(call, HANDLE_SESSION, session);
    return (MPI_Session)session->scope.handle;
}

int call_begin_session(struct call *call, const struct info *info, struct errhandler *errhandler,
                       struct session **session)
{
    const char *wanted = info_get(info, "thread_level");
    int level = wanted ? MPI_THREAD_SINGLE : MPI_THREAD_MULTIPLE;
    while (wanted && !text_equals(wanted, level_names[level]))
        if (++level > MPI_THREAD_MULTIPLE)
            return call_fail(call, MPI_ERR_ARG, "thread_level is \"%s\", which names no level",
                             wanted);
    if (call->rank->sessions == UINT16_MAX)
        return call_fail(call, MPI_ERR_OTHER, "the rank has %d sessions already", UINT16_MAX);
    *session = memory_allocate(sizeof **session);
    **session = (struct session){.thread_level = offered_thread_level(level)};
    errhandler_attach(&(*session)->scope.errhandler, errhandler);
    struct rank *rank = call->rank;
    if (rank->stage != RANK_ACTIVE)
        actor_sleep(&rank->actor, rank->world->config->init_cost);
    rank->stage = RANK_ACTIVE;
    rank->sessions++;
    rank->thread_level = (uint8_t)max_int64(rank->thread_level, (*session)->thread_level);
    return MPI_SUCCESS;
}

void call_end_session(struct call *call, struct session *session)
{
    call->rank->sessions--;
    rank_leave_mpi(call->rank);
    call->scope = NULL;
    errhandler_attach(&session->scope.errhandler, NULL);
    memory_free(session);
}

struct info *info_of_session(const struct session *session)
{
    struct info *info = info_copy(NULL);
    info_set(info, "thread_level", level_names[session->thread_level]);
    return info;
}

struct info *info_of_process_set(const struct group *group)
{
    struct info *info = info_copy(NULL);
    char *size = text_format("%d", group->size);
    info_set(info, "mpi_size", size);
    memory_free(size);
    return info;
}

int call_name_process_set(struct call *call, int set, int *room, char *name)
{
    if (!check_range(call, "n", set, 0, PROCESS_SETS - 1, MPI_ERR_ARG) ||
        !check_range(call, "pset_len", *room, 0, INT_MAX, MPI_ERR_ARG) ||
        (*room > 0 && !check_pointer(call, "pset_name", name)))
        return call->error;
    *room = snprintf(name, (size_t)*room, "%s", set_names[set]) + 1;
    return MPI_SUCCESS;
}
