/* A user's text file, line by line: UTF-8 with or without its mark, and any system's line ends. */
#pragma once

#include "base/diag.h"

#include <stdio.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* A relative name starts from `directory`, unless that is null. `what` is for the message, such as
 * "hostfile". */
FILE *input_open(const char *directory, const char *name, const char *what, struct diag *diag);

enum { MAX_LINE_BYTES = 4096 };

/* Set `file`, `what`, `diag` and `where`, whose line is the one before the first. */
struct line_reader {
    FILE *file;
    const char *what;
    struct diag *diag;
    struct place where;
    char *large_buffer; /* optional, for longer lines */
    size_t large_bytes;
    bool has_failed;
    char buffer[MAX_LINE_BYTES + 1];
};

/* The next line that holds more than blanks and a comment, without those. Lines may end as on any
 * system. Null after the last one, or with `has_failed` set. */
char *line_reader_next(struct line_reader *reader, const char *comment_marks);
