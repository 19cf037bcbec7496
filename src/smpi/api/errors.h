/* Error classes and error handlers. An error code is its class. */
#pragma once

#include "smpi/api/call.h"

struct errhandler {
    MPI_Comm_errhandler_function *function; /* null for a predefined one */
    MPI_Errhandler handle;
    int references;
    struct rank *owner;
};

/* Null for an integer that is no error class. */
const char *error_description(int error);
int check_error_code(struct call *call, int code);

bool check_errhandler(struct call *call, const char *name, MPI_Errhandler handle,
                      struct errhandler **errhandler);
struct errhandler *errhandler_create(MPI_Comm_errhandler_function *function);
/* A handler keeps one handle for life. Each time that the program is given it counts as a
 * reference. */
MPI_Errhandler errhandler_handle(struct call *call, struct errhandler *errhandler);
void errhandler_unref(struct errhandler *errhandler);

struct errhandler *errhandler_of(const struct endpoint *endpoint);
/* Null goes back to the run's default. */
void errhandler_attach(struct endpoint *endpoint, struct errhandler *errhandler);
