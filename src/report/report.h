/* The findings of a run as a file. docs/reports.md describes both formats. */
#pragma once

#include "report/findings.h"

typedef void report_writer(FILE *stream, const struct findings *findings);

/* By the name's extension; null if that tells no format. */
report_writer *report_writer_for(const char *path);
