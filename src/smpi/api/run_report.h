/* What a run tells of itself: its summary, its reports and its trace. */
#pragma once

#include "base/command_line.h"
#include "base/handover.h"
#include "report/output_file.h"
#include "report/report.h"
#include "report/stream.h"
#include "smpi/api/job.h"

struct run_report {
    struct job *job;
    const struct launch *launch;
    const char *directory;
    bool shows_summary;
    struct findings findings;
    struct tally tally;
    struct stream stream;
    VECTOR(struct output_file) files;
};

/* Fills zeroed memory, before any rank starts. Fails, with a message, on a path that cannot be
 * written. */
bool run_report_open(struct run_report *report, struct job *job, const struct launch *launch,
                     const struct handover *handover, struct diag *diag);
/* However the run has ended. Returns `status`, or one of failure if a file is lost. */
int run_report_close(struct run_report *report, int status);
