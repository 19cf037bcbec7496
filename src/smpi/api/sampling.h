/* Loops whose body is timed for a few turns, and skipped for the others. */
#pragma once

#include "smpi/api/job.h"

bool sampling_is_under_way(const struct rank *rank);

/* Ends the run if `outer_name`, the call that a rank was in when it made another, is such a loop:
 * the turns that are skipped would not make that call. */
void sampling_refuse_call(struct rank *rank, const char *outer_name) RARELY_CALLED;
