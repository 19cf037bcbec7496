/* How a run went wrong, in words and as an exit status. Messages go to standard error. */
#pragma once

#include "smpi/api/job.h"

void outcome_note_exit(const struct rank *rank, int status);
/* Ends the run, with all output written and a report. */
void outcome_fail(struct rank *rank, int status, const char *what);

/* Says which rank did `what`, where, when and in which call. */
void outcome_report(const struct rank *rank, const char *what);
/* Of a crash or an interruption. Writes out the ranks' output too. */
void outcome_report_signal(struct job *job, const struct fatal_signal *signal);

/* Once the simulation has stopped: writes out the ranks' output, reports what there is to report,
 * and returns the exit status. */
int outcome_conclude(struct job *job);
