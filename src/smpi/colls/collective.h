/* Runs a collective call of the program's. The run ends if ranks disagree on the call, or if the
 * algorithm that the user forced cannot serve it. */
#pragma once

#include "smpi/colls/algorithms.h"

/* One rank's call. */
struct collective {
    struct endpoint *endpoint;
    /* With `given`, any number that tells this kind of call from the others. */
    int operation;
    struct coll_args args;
    /* Runs as it is, on the arguments as they are. If null, the selection chooses. */
    const struct algorithm *given;
};

/* Blocks until this rank's part is done, and returns an MPI error class. */
int collective_call(struct collective *collective);
/* The same as an inactive request, which may be started any number of times. It keeps the types and
 * the operation alive, and takes over the list *kept, in which the call's arrays must be. */
struct request *collective_request(const struct collective *collective, struct arena_list **kept);

/* Joins the meeting of a call that is made of other steps, such as the making of a communicator. */
struct meeting *collective_meet(struct endpoint *endpoint, int operation, int root);
/* As a step of such a call: the messages of a named algorithm that has no needs. */
void collective_step(struct endpoint *endpoint, const struct meeting *meeting,
                     enum coll_operation operation, const char *algorithm, struct coll_args args);
