/* How much memory the system still allows this process. */
#pragma once

#include "base/util.h"

struct memory_limit {
    double bytes;     /* infinite if there is no limit */
    const char *name; /* such as "ulimit -v" */
};

/* What may be mapped in all, touched or not. Allocates nothing. */
struct memory_limit memory_limit_on_addresses(void);
/* What more may be touched, with swap. */
struct memory_limit memory_limit_on_use(void);
