/* The functions on communicators. Those that take a call work on its communicator. */
#pragma once

#include "smpi/api/checks.h"

/* A new communicator also inherits the error handler of the call's. Null gives MPI_COMM_NULL. */
MPI_Comm comm_handle(struct call *call, struct endpoint *endpoint);

int call_split(struct call *call, int colour, int key, struct endpoint **part);
int call_create_comm(struct call *call, struct group *group, struct endpoint **part);
/* Only the members of the group take part. The call need have no communicator. */
int call_assemble(struct call *call, struct group *group, struct endpoint **part);

int compare_comms(struct call *call, const struct endpoint *a, const struct endpoint *b);
const char *endpoint_name(const struct endpoint *endpoint);
void endpoint_set_name(struct endpoint *endpoint, const char *name);
