/* The files that describe a machine: opening them, and reading those that are lines of text. */
#pragma once

#include "base/diag.h"

#include <stdio.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* The path of `name` as seen from `directory`, which may be null. The caller frees it. */
char *input_path(const char *directory, const char *name);
/* `what` is for the message, such as "hostfile". */
FILE *input_open(const char *directory, const char *name, const char *what, struct diag *diag);

enum { MAX_LINE_BYTES = 4096 };

/* Set `file`, `what`, `diag` and `where`, whose line is the one before the first. */
struct line_reader {
    FILE *file;
    const char *what;
    struct diag *diag;
    struct place where;
    bool has_failed;
    char buffer[MAX_LINE_BYTES + 1];
};

/* The next line that holds more than blanks and a comment, without those. Lines may end as on any
 * system. Null after the last one, or with `has_failed` set. */
char *line_reader_next(struct line_reader *reader, const char *comment_marks);
