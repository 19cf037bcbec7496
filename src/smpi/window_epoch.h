/* The epochs of a window: fences, groups and locks. Each call is for a member in the right state;
 * the API checks that. Groups are within the window's. */
#pragma once

#include "smpi/window_access.h"

void window_fence(struct member *member, bool opens);

/* Without `is_checked`, the program has asserted MPI_MODE_NOCHECK. */
void window_post(struct member *member, const struct group *origins, bool is_checked);
void window_start(struct member *member, struct group *targets, bool is_checked);
void window_complete(struct member *member);
void window_wait(struct member *member);
bool window_test(struct member *member);

/* The calls of passive targets settle the rank themselves, since it may be spinning on them. */
void window_lock(struct member *member, int target, enum right right);
void window_unlock(struct member *member, int target);
void window_lock_all(struct member *member, bool is_checked);
void window_unlock_all(struct member *member);
void window_flush(struct member *member, int target, enum completion completion);
void window_flush_all(struct member *member, enum completion completion);
/* `place` is where the program calls it from. */
void window_sync(struct member *member, const void *place);
