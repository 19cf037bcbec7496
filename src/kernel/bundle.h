/* Flows on one path always have the same rate, so when there are many the solver sees just one,
 * their carrier, which weighs as much as all of them and ends when the first of them does. A convoy
 * cannot do this job: the two ends of a path often fill at the same level. */
#pragma once

#include "kernel/flow.h"

enum { BUNDLE_MIN_FLOWS = 8 };

/* Takes a flow whose delay is over, in place of its links. */
void bundle_add(struct flow *flow);
void bundles_destroy(struct sharing *sharing);
