/* MPI 4's sessions. While a rank has one, it may call MPI without MPI_Init or after MPI_Finalize.
 * Its process sets are mpi://WORLD and mpi://SELF. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/api/errors.h"
#include "smpi/core/info.h"

enum { SET_WORLD, SET_SELF, PROCESS_SETS };

struct session {
    struct error_scope scope;
    int thread_level;
};

/* The session's handler then gets the call's errors. */
bool check_session(struct call *call, const char *name, MPI_Session handle,
                   struct session **session);
bool check_process_set(struct call *call, const char *name, const char *text, struct group **group);
/* The handler that an object is made with also gets the errors of its making. `object` is the null
 * handle of that kind. */
bool check_first_errhandler(struct call *call, const char *name, MPI_Errhandler handle, int object,
                            struct error_scope *scope);
bool check_string_tag(struct call *call, const char *name, const char *tag);
MPI_Session session_handle(struct call *call, struct session *session);

int call_begin_session(struct call *call, const struct info *info, struct errhandler *errhandler,
                       struct session **session);
void call_end_session(struct call *call, struct session *session);

struct info *info_of_session(const struct session *session);
struct info *info_of_process_set(const struct group *group);
/* *room is the size of `name`, and becomes that of the whole name. */
int call_name_process_set(struct call *call, int set, int *room, char *name);
