/* How a run went wrong, in words and as an exit status. Messages go to standard error. */
#pragma once

#include "smpi/core/world.h"

/* All zeros until a rank fails. */
struct outcome {
    const struct rank *first_failed; /* to exit with a status other than 0 */
    int first_status, failed_count;
    double first_date;
};

void outcome_note_exit(struct outcome *outcome, struct rank *rank, int status);
void outcome_report_failed_exits(const struct outcome *outcome);

/* Says which rank did `what`, where, when and in which call. */
void outcome_report(const struct rank *rank, const char *what);

/* Likewise, unless the address of the fault shows a stack overflow. */
void outcome_report_signal(const struct rank *rank, const char *what, const void *address);

/* Once the simulation has stopped: reports what there is to report, and returns the exit status.
 * A program that runs alone needs no word on the status that it chose. */
int outcome_conclude(const struct outcome *outcome, const struct world *world, bool reports_exits);
