/* Where each live handle was made, to list those that a program never frees. */
#pragma once

#include "smpi/api/job.h"

/* All zeros is empty. */
struct leaks {
    struct map origins_by_handle, origins_by_digest;
};

/* The running rank has just made the handle. */
void leaks_note(struct leaks *leaks, const char *call_name, int handle);
void leaks_forget(struct leaks *leaks, int handle);
/* Null if there are none. Call it once. */
char *leaks_explain(const struct leaks *leaks, struct job *job);
