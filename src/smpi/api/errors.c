#include "smpi/api/errors.h"

#include "smpi/api/checks.h"

#define CLASS(name, description) [name] = #name ": " description

static const char *const descriptions[] = {
    CLASS(MPI_SUCCESS, "no error"),
    CLASS(MPI_ERR_BUFFER, "invalid buffer"),
    CLASS(MPI_ERR_COUNT, "invalid count"),
    CLASS(MPI_ERR_TYPE, "invalid datatype"),
    CLASS(MPI_ERR_TAG, "invalid tag"),
    CLASS(MPI_ERR_COMM, "invalid communicator"),
    CLASS(MPI_ERR_RANK, "invalid rank"),
    CLASS(MPI_ERR_ROOT, "invalid root"),
    CLASS(MPI_ERR_GROUP, "invalid group"),
    CLASS(MPI_ERR_OP, "invalid operation"),
    CLASS(MPI_ERR_TOPOLOGY, "invalid topology"),
    CLASS(MPI_ERR_DIMS, "invalid dimensions"),
    CLASS(MPI_ERR_ARG, "invalid argument"),
    CLASS(MPI_ERR_UNKNOWN, "unknown error"),
    CLASS(MPI_ERR_TRUNCATE, "a message is longer than its buffer"),
    CLASS(MPI_ERR_OTHER, "an error of no other class"),
    CLASS(MPI_ERR_INTERN, "internal error"),
    CLASS(MPI_ERR_IN_STATUS, "the errors are in the statuses"),
    CLASS(MPI_ERR_PENDING, "the request is still pending"),
    CLASS(MPI_ERR_REQUEST, "invalid request"),
    CLASS(MPI_ERR_ACCESS, "permission denied"),
    CLASS(MPI_ERR_AMODE, "invalid file access mode"),
    CLASS(MPI_ERR_BAD_FILE, "invalid file name"),
    CLASS(MPI_ERR_CONVERSION, "a data conversion failed"),
    CLASS(MPI_ERR_DUP_DATAREP, "the data representation exists already"),
    CLASS(MPI_ERR_FILE_EXISTS, "the file exists"),
    CLASS(MPI_ERR_FILE_IN_USE, "the file is in use"),
    CLASS(MPI_ERR_FILE, "invalid file"),
    CLASS(MPI_ERR_INFO, "invalid info object"),
    CLASS(MPI_ERR_INFO_KEY, "invalid info key"),
    CLASS(MPI_ERR_INFO_VALUE, "invalid info value"),
    CLASS(MPI_ERR_INFO_NOKEY, "the info key is not set"),
    CLASS(MPI_ERR_IO, "input or output failed"),
    CLASS(MPI_ERR_NAME, "unknown service name"),
    CLASS(MPI_ERR_NO_MEM, "out of memory"),
    CLASS(MPI_ERR_NOT_SAME, "the ranks' arguments differ"),
    CLASS(MPI_ERR_NO_SPACE, "no space left"),
    CLASS(MPI_ERR_NO_SUCH_FILE, "no such file"),
    CLASS(MPI_ERR_PORT, "invalid port"),
    CLASS(MPI_ERR_QUOTA, "quota exceeded"),
    CLASS(MPI_ERR_READ_ONLY, "the file is read-only"),
    CLASS(MPI_ERR_SERVICE, "the service is not published"),
    CLASS(MPI_ERR_SPAWN, "cannot spawn"),
    CLASS(MPI_ERR_UNSUPPORTED_DATAREP, "unsupported data representation"),
    CLASS(MPI_ERR_UNSUPPORTED_OPERATION, "unsupported operation"),
    CLASS(MPI_ERR_WIN, "invalid window"),
    CLASS(MPI_ERR_BASE, "invalid base address"),
    CLASS(MPI_ERR_LOCKTYPE, "invalid lock type"),
    CLASS(MPI_ERR_KEYVAL, "invalid attribute key"),
    CLASS(MPI_ERR_RMA_CONFLICT, "conflicting accesses to a window"),
    CLASS(MPI_ERR_RMA_SYNC, "wrong synchronisation of a window"),
    CLASS(MPI_ERR_SIZE, "invalid size"),
    CLASS(MPI_ERR_DISP, "invalid displacement"),
    CLASS(MPI_ERR_ASSERT, "invalid assertion"),
    CLASS(MPI_ERR_RMA_RANGE, "access outside a window"),
    CLASS(MPI_ERR_RMA_ATTACH, "the memory cannot be attached"),
    CLASS(MPI_ERR_RMA_SHARED, "the memory cannot be shared"),
    CLASS(MPI_ERR_RMA_FLAVOR, "wrong kind of window"),
    CLASS(MPI_ERR_SESSION, "invalid session"),
    CLASS(MPI_ERR_PROC_ABORTED, "a peer has aborted"),
    CLASS(MPI_ERR_VALUE_TOO_LARGE, "a value is too large to store"),
};

/* Never written: only handlers with a function are counted. */
static struct errhandler predefined[] = {
    {.handle = MPI_ERRORS_ARE_FATAL}, {.handle = MPI_ERRORS_RETURN}, {.handle = MPI_ERRORS_ABORT}};

const char *error_description(int error)
{
    return error >= 0 && error < (int)LENGTH(descriptions) ? descriptions[error] : NULL;
}

int check_error_code(struct call *call, int code)
{
    return error_description(code) ? MPI_SUCCESS
                                   : call_fail(call, MPI_ERR_ARG, "%d is no error code", code);
}

bool check_errhandler(struct call *call, const char *name, MPI_Errhandler handle,
                      struct errhandler **errhandler)
{
    *errhandler = call_object(call, HANDLE_ERRHANDLER, handle);
    for (size_t i = 0; i < LENGTH(predefined); i++)
        if (predefined[i].handle == handle)
            *errhandler = &predefined[i];
    return *errhandler || REJECT(handle, call, name, handle, MPI_ERR_ARG);
}

struct errhandler *errhandler_create(MPI_Comm_errhandler_function *function)
{
    return memory_duplicate(&(struct errhandler){.function = function}, sizeof(struct errhandler));
}

MPI_Errhandler errhandler_handle(struct call *call, struct errhandler *errhandler)
{
    if (errhandler->function && errhandler->references++ == 0) {
        errhandler->handle = call_new_handle(call, HANDLE_ERRHANDLER, errhandler);
        errhandler->owner = call->rank;
    }
    return errhandler->handle;
}

void errhandler_unref(struct errhandler *errhandler)
{
    if (!errhandler || !errhandler->function || --errhandler->references > 0)
        return;
    handle_release(job_of(errhandler->owner)->handles, errhandler->handle);
    memory_free(errhandler);
}

struct errhandler *errhandler_of(const struct endpoint *endpoint)
{
    if (endpoint->errhandler)
        return endpoint->errhandler;
    return &predefined[endpoint->comm->world->config->errors_are_fatal ? 0 : 1];
}

void errhandler_attach(struct endpoint *endpoint, struct errhandler *errhandler)
{
    if (errhandler && errhandler->function)
        errhandler->references++;
    errhandler_unref(endpoint->errhandler);
    endpoint->errhandler = errhandler;
}

/* An error that concerns no communicator goes to MPI_COMM_SELF since MPI 4, and went to
 * MPI_COMM_WORLD before. Programs written for either find their handler called. */
static struct endpoint *endpoint_in_charge(const struct call *call)
{
    const struct rank *rank = call->rank;
    if (call->endpoint)
        return call->endpoint;
    if (rank->self && rank->self->errhandler)
        return rank->self;
    return comm_world(rank);
}

void call_raise(struct call *call, int error)
{
    struct endpoint *endpoint = endpoint_in_charge(call);
    const struct errhandler *errhandler = errhandler_of(endpoint);
    if (!errhandler->function && errhandler->handle != MPI_ERRORS_RETURN) {
        const char *description = error_description(error);
        call->rank->call_name = call->name;
        rank_fail(call->rank, EXIT_RUN_FAILED, "failed with %s%s%s",
                  description ? description : "an error", call->detail ? "\n  cause: " : "",
                  call->detail ? call->detail : "");
    }
    memory_free(call->detail);
    call->detail = NULL;
    MPI_Comm comm = endpoint->handle ? endpoint->handle : MPI_COMM_WORLD;
    if (errhandler->function)
        errhandler->function(&comm, &error);
}
