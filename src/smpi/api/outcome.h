/* How a run went wrong, in words and as an exit status. Messages go to standard error. */
#pragma once

#include "smpi/api/job.h"

void outcome_note_exit(const struct rank *rank, int status);
/* Ends the run, with all output written and a report. */
void outcome_fail(struct rank *rank, int status, const char *what);

/* Says which rank did `what`, where, when and in which call. */
void outcome_report(const struct rank *rank, const char *what);

/* Likewise, unless the address of the fault shows a stack overflow. */
void outcome_report_signal(const struct rank *rank, const char *what, const void *address);

/* Once the simulation has stopped: reports what there is to report, and returns the exit status.
 * A program that runs alone needs no word on the status that it chose. */
int outcome_conclude(const struct job *job, bool reports_exits);
