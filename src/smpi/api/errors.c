#include "smpi/api/errors.h"

#include "smpi/api/checks.h"
#include "smpi/api/error_codes.h"

/* It returns the error, which MPICH's C++ bindings then throw. */
enum { ERRORS_THROW_EXCEPTIONS = 0x54000002 };

/* Never written: only handlers with a function are counted. */
static struct errhandler predefined[] = {{.handle = MPI_ERRORS_ARE_FATAL},
                                         {.handle = MPI_ERRORS_RETURN},
                                         {.handle = MPI_ERRORS_ABORT},
                                         {.handle = ERRORS_THROW_EXCEPTIONS}};

struct errhandler *errhandler_predefined(MPI_Errhandler handle)
{
    for (size_t i = 0; i < LENGTH(predefined); i++)
        if (predefined[i].handle == handle)
            return &predefined[i];
    return NULL;
}

bool check_errhandler(struct call *call, const char *name, MPI_Errhandler handle,
                      struct errhandler **errhandler)
{
    *errhandler = handle_is_predefined(handle) ? errhandler_predefined(handle)
                                               : call_object(call, HANDLE_ERRHANDLER, handle);
    return *errhandler || REJECT(handle, call, name, handle, MPI_ERR_ARG);
}

struct errhandler *errhandler_create(enum handle_kind kind, any_function *function)
{
    return memory_duplicate(&(struct errhandler){function, kind}, sizeof(struct errhandler));
}

static void errhandler_unref(struct errhandler *errhandler)
{
    if (!errhandler || !errhandler->function || --errhandler->references > 0)
        return;
    handle_release(job_of(errhandler->owner)->handles, errhandler->handle);
    memory_free(errhandler);
}

MPI_Errhandler errhandler_handle(struct call *call, struct errhandler *errhandler)
{
    if (!errhandler->function)
        return errhandler->handle;
    errhandler->holds++;
    if (errhandler->references++ == 0) {
        errhandler->handle = call_new_handle(call, HANDLE_ERRHANDLER, errhandler);
        errhandler->owner = call->rank;
        call->rank->world->release_errhandler = errhandler_unref;
    }
    return errhandler->handle;
}

int call_free_errhandler(struct call *call, struct errhandler *errhandler)
{
    if (!errhandler->function)
        return MPI_SUCCESS;
    if (errhandler->holds == 0)
        return call_fail(call, MPI_ERR_ARG, "errhandler has been freed already");
    errhandler->holds--;
    errhandler_unref(errhandler);
    return MPI_SUCCESS;
}

struct errhandler *errhandler_or_default(const struct rank *rank, struct errhandler *errhandler)
{
    if (errhandler)
        return errhandler;
    return errhandler_predefined(rank->world->config->errors_are_fatal ? MPI_ERRORS_ARE_FATAL
                                                                       : MPI_ERRORS_RETURN);
}

void errhandler_attach(struct errhandler **slot, struct errhandler *errhandler)
{
    if (errhandler && errhandler->function)
        errhandler->references++;
    errhandler_unref(*slot);
    *slot = errhandler;
}

int call_set_errhandler(struct call *call, enum handle_kind kind, struct errhandler **slot,
                        struct errhandler *errhandler)
{
    if (errhandler->function && errhandler->kind != kind)
        return call_fail(call, MPI_ERR_ARG, "errhandler was made for another kind of object");
    errhandler_attach(slot, errhandler);
    return MPI_SUCCESS;
}

/* An error that concerns no object goes to MPI_COMM_SELF since MPI 4, and went to MPI_COMM_WORLD
 * before. Programs written for either find their handler called. */
static struct error_scope scope_in_charge(const struct call *call)
{
    if (call->scope)
        return *call->scope;
    const struct rank *rank = call->rank;
    const struct endpoint *endpoint = call->endpoint;
    if (!endpoint)
        endpoint = rank->self;
    if (!endpoint || !endpoint->errhandler) /* as in MPICH, one that was never given any defers */
        endpoint = comm_world(rank);
    return (struct error_scope){endpoint->errhandler,
                                endpoint->handle ? endpoint->handle : MPI_COMM_WORLD};
}

/* MPI_ERRORS_ABORT ends the run too: MPI_Abort does, whatever its communicator. */
void call_raise(struct call *call, int error)
{
    struct error_scope scope = scope_in_charge(call);
    const struct errhandler *errhandler = errhandler_or_default(call->rank, scope.errhandler);
    if (errhandler_is_fatal(errhandler)) {
        const char *description = error_description(call->rank, error);
        call->rank->call_name = call->name;
        call->rank->call_record = call->record;
        rank_fail(call->rank, EXIT_RUN_FAILED, "failed with %s%s%s",
                  description && *description ? description : "an error",
                  call->detail ? "\n  cause: " : "", call->detail ? call->detail : "");
    }
    remember_error(call, error);
    memory_free(call->detail);
    call->detail = NULL;
    /* The low half comes first, so one address serves for an int and for an MPI_File. */
    if (errhandler->call_through)
        errhandler->call_through(errhandler, &scope.handle, &error);
    else if (errhandler->function)
        ((void (*)(void *, int *, ...))errhandler->function)(&scope.handle, &error);
    if (call->error != MPI_SUCCESS)
        call->error = error; /* as in MPICH, the handler may have changed it */
}
