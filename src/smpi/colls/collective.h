/* Runs a collective call of the program's. */
#pragma once

#include "smpi/colls/coll.h"

/* Blocks until this rank's part is done, and returns an MPI error class. Ends the run if ranks
 * disagree on the call, or if the algorithm that the user forced cannot serve it. */
int collective_call(struct endpoint *endpoint, enum coll_operation operation,
                    struct coll_args *args);

/* Joins the meeting of a call that is made of other steps, such as the making of a communicator. */
struct meeting *collective_meet(struct endpoint *endpoint, int operation, int root);
/* As a step of such a call: the messages of a named algorithm that has no needs. */
void collective_step(struct endpoint *endpoint, const struct meeting *meeting,
                     enum coll_operation operation, const char *algorithm, struct coll_args args);
