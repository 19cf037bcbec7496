/* What MPICH's library of C++ bindings asks of its C library. That library is loaded as it is, and
 * wants the program's callbacks called through its own functions, which turn handles into objects.
 * MPICH 4 names those after making the C object; MPICH 5 passes a closure. */
#include "process/libc/interpose.h"
#include "smpi/api/attributes.h"
#include "smpi/api/errors.h"

typedef void destructor(void *state);
typedef void handler_caller(int kind, intptr_t *handle, int *error, any_function *function);
typedef void handler_closure(intptr_t handle, int error, void *state);

INTERPOSED void MPII_Op_set_cxx(MPI_Op handle, op_closure *caller);
INTERPOSED void MPII_Errhandler_set_cxx(MPI_Errhandler handle, handler_caller *caller);
INTERPOSED void MPII_Keyval_set_proxy(int key, copy_proxy *copy, delete_proxy *delete);
INTERPOSED int MPIX_Op_create_x(op_closure *closure, destructor *destroy, int commute, void *state,
                                MPI_Op *handle);

int __cxa_atexit(destructor *function, void *argument, void *library);

/* Not when the object is freed: a pending collective may still use it. */
static void destroy_at_exit(destructor *destroy, void *state)
{
    if (destroy)
        __cxa_atexit(destroy, state, NULL);
}

void MPII_Op_set_cxx(MPI_Op handle, op_closure *caller)
{
    struct op *op = own_object(HANDLE_OP, handle);
    if (op) {
        op->closure = caller;
        op->state = (void *)op->function;
    }
}

int MPIX_Op_create_x(op_closure *closure, destructor *destroy, int commute, void *state,
                     MPI_Op *handle)
{
    destroy_at_exit(destroy, state);
    int error = PMPI_Op_create((MPI_User_function *)(any_function *)closure, commute, handle);
    struct op *op = error ? NULL : own_object(HANDLE_OP, *handle);
    if (op) {
        op->closure = closure;
        op->state = state;
    }
    return error;
}

/* The bindings call the handler again for a call that returns an error. */
static void call_through_caller(const struct errhandler *errhandler, intptr_t *handle, int *error)
{
    int kind = errhandler->kind == HANDLE_COMM ? 0 : errhandler->kind == HANDLE_FILE ? 1 : 2;
    ((handler_caller *)errhandler->state)(kind, handle, error, errhandler->function);
    *error = MPI_SUCCESS;
}

// NOLINTNEXTLINE(readability-non-const-parameter): its type is that of call_through
static void call_closure(const struct errhandler *errhandler, intptr_t *handle, int *error)
{
    ((handler_closure *)errhandler->function)(*handle, *error, errhandler->state);
    *error = MPI_SUCCESS;
}

void MPII_Errhandler_set_cxx(MPI_Errhandler handle, handler_caller *caller)
{
    struct errhandler *errhandler = own_object(HANDLE_ERRHANDLER, handle);
    if (errhandler) {
        errhandler->call_through = call_through_caller;
        errhandler->state = (void *)caller;
    }
}

static int make_handler(enum handle_kind kind, any_function *closure, void *state,
                        MPI_Errhandler *handle)
{
    struct call call = call_begin_query("MPI::Create_errhandler");
    struct errhandler *errhandler = errhandler_create(kind, closure);
    errhandler->call_through = call_closure;
    errhandler->state = state;
    *handle = errhandler_handle(&call, errhandler);
    return MPI_SUCCESS;
}

#define HANDLER_MAKER(name, kind)                                                                  \
    INTERPOSED int name(any_function *closure, destructor *destroy, void *state,                   \
                        MPI_Errhandler *handle);                                                   \
    int name(any_function *closure, destructor *destroy, void *state, MPI_Errhandler *handle)      \
    {                                                                                              \
        destroy_at_exit(destroy, state);                                                           \
        return make_handler(kind, closure, state, handle);                                         \
    }

HANDLER_MAKER(MPIX_Comm_create_errhandler_x, HANDLE_COMM)
HANDLER_MAKER(MPIX_File_create_errhandler_x, HANDLE_FILE)
HANDLER_MAKER(MPIX_Win_create_errhandler_x, HANDLE_WIN)

void MPII_Keyval_set_proxy(int key, copy_proxy *copy, delete_proxy *delete)
{
    struct keyval *keyval = own_object(HANDLE_KEYVAL, key);
    if (keyval)
        keyval_set_proxies(keyval, copy, delete);
}
