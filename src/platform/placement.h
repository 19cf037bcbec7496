/* Which host runs each rank. Rank i takes slot i, and ranks past the last slot start over. */
#pragma once

#include "platform/hostfile.h"
#include "platform/platform.h"

typedef VECTOR(int) placement; /* a host for each rank */

/* Both fill an empty placement. With `ranks` 0 there is one rank per slot. */
bool place_by_hostfile(placement *hosts, const struct hostfile *hostfile, int ranks,
                       struct diag *diag);
bool place_by_rule(placement *hosts, const struct platform *platform, enum placement_rule rule,
                   int ranks, struct diag *diag);
