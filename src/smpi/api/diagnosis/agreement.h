/* The members of a collective call must agree on its form, its reduction and its size. The first to
 * come leaves its own in the meeting, and each of the others is held against them. */
#pragma once

#include "smpi/api/call.h"
#include "smpi/colls/coll.h"

enum call_form { FORM_BLOCKING, FORM_NONBLOCKING, FORM_PERSISTENT };

/* Before the rank joins the meeting, which checks the operation and the root. May end the run. */
void check_agreement(struct call *call, enum call_form form, enum coll_operation operation,
                     const struct coll_args *args);
