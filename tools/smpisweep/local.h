/* Runs points on this machine. */
#pragma once

#include "results.h"

/* Without `results`, as in a Slurm task, the records are left to be collected. Sets *interruption
 * to the signal that stopped it, or 0. Fails if a result cannot be written. */
bool local_run(const struct sweep *sweep, const point_list *points, struct results *results,
               int *interruption, struct diag *diag);
