/* Error handlers of communicators, windows, files and sessions. An object holds a pointer to its
 * handler, which is null for the run's default. */
#pragma once

#include "smpi/api/call.h"

struct errhandler {
    any_function *function; /* null for a predefined one */
    enum handle_kind kind;  /* of the objects that the function is for */
    MPI_Errhandler handle;
    int references; /* of the program, and of the objects that have it */
    int holds;      /* the program's alone */
    struct rank *owner;
    /* If set, this calls the function. */
    void (*call_through)(const struct errhandler *errhandler, intptr_t *handle, int *error);
    void *state;
};

bool check_errhandler(struct call *call, const char *name, MPI_Errhandler handle,
                      struct errhandler **errhandler);
/* Null for any other handle. */
struct errhandler *errhandler_predefined(MPI_Errhandler handle);
struct errhandler *errhandler_create(enum handle_kind kind, any_function *function);
/* A handler keeps one handle for life. Each time that the program is given it counts as a
 * reference. */
MPI_Errhandler errhandler_handle(struct call *call, struct errhandler *errhandler);
int call_free_errhandler(struct call *call, struct errhandler *errhandler);

static inline bool errhandler_is_fatal(const struct errhandler *errhandler)
{
    return errhandler->handle == MPI_ERRORS_ARE_FATAL || errhandler->handle == MPI_ERRORS_ABORT;
}

struct errhandler *errhandler_or_default(const struct rank *rank, struct errhandler *errhandler);
/* Makes it an object's. Attach null when the object ends. A communicator lets go by itself,
 * and only once its last request is done, whose error may still need the handler. */
void errhandler_attach(struct errhandler **slot, struct errhandler *errhandler);
/* The same, if it is for that kind of object. */
int call_set_errhandler(struct call *call, enum handle_kind kind, struct errhandler **slot,
                        struct errhandler *errhandler);
