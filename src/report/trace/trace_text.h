/* The text of a trace that is written during the run. It has a buffer of its own, which a child of
 * the program will not flush, and its numbers ignore the program's locale. */
#pragma once

#include "report/output_file.h"

#include <string.h>

struct trace_text {
    struct output_file file;
    size_t used;
    char buffer[1 << 16];
};

void trace_text_flush(struct trace_text *text);
bool trace_text_commit(struct trace_text *text, struct diag *diag);

static inline void put_character(struct trace_text *text, char character)
{
    if (UNLIKELY(text->used == sizeof text->buffer))
        trace_text_flush(text);
    text->buffer[text->used++] = character;
}

/* Like printf(), but with only these: %s, %d for an int, %D for an int64_t, and %t for a double
 * that is not negative, after the number of its decimals. */
void put_text(struct trace_text *text, const char *format, ...);
/* Each line of the comment, after "# ". */
void put_comment(FILE *file, const char *comment);
