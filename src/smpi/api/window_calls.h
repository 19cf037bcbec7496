/* Epochs and accesses: each checks that the window is in the state for it. A target may be
 * MPI_PROC_NULL. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/window_epoch.h"

bool check_assertion(struct call *call, const char *name, int assertion, int allowed);
/* That of a fence does not count. */
bool check_no_epoch(struct call *call, const struct member *member);

int call_fence(struct call *call, struct member *member, int assertion);
int call_expose(struct call *call, struct member *member, struct group *group, int assertion);
int call_start_epoch(struct call *call, struct member *member, struct group *group, int assertion);
int call_complete_epoch(struct call *call, struct member *member);
int check_exposed(struct call *call, const struct member *member);

int call_lock(struct call *call, struct member *member, int type, int target, int assertion);
int call_unlock(struct call *call, struct member *member, int target);
int call_lock_all(struct call *call, struct member *member, int assertion);
int call_unlock_all(struct call *call, struct member *member);
int call_flush(struct call *call, struct member *member, int target, enum completion completion);
int call_flush_all(struct call *call, struct member *member, enum completion completion);

/* The access comes without its target's address and owner. A null operation is that of a put or a
 * get, whose types may mix anything. `request` may be null. */
int call_access(struct call *call, struct member *member, int target, int64_t displacement,
                struct access *access, struct request **request);
/* On one element of a predefined type. */
int call_atomic(struct call *call, struct member *member, int target, int64_t displacement,
                struct access *access);
