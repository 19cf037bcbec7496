/* Messages about bad input. They are collected, so that the caller decides where they go. */
#pragma once

#include "base/util.h"

/* The statuses with which we end a run ourselves; docs/debugging.md lists them. */
enum exit_status {
    EXIT_RUN_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_DEADLOCK = 3,
    EXIT_CANNOT_EXECUTE = 126,
    EXIT_NOT_FOUND = 127,
    EXIT_SIGNAL_BASE = 128,
};

/* The status for a program's own code of failure. Only its low byte gets out, and that may be 0. */
static inline int failure_status(int code)
{
    return code & 0xff ? code & 0xff : EXIT_RUN_FAILED;
}

/* A line of a user's file. Line 0 is the whole file; no file is the command line. */
struct place {
    const char *file;
    long line;
};

#define COMMAND_LINE ((struct place){0})

/* All zeros is empty. */
struct diag {
    char *text;
    struct place origin; /* if set, stands for the command line: settings may come from a file */
};

/* These two return false, so that a reader can fail in one statement. */
bool diag_error(struct diag *diag, struct place where, const char *format, ...) PRINTF_LIKE(3);
bool diag_hint(struct diag *diag, const char *format, ...) PRINTF_LIKE(2);
void diag_notice(struct diag *diag, struct place where, const char *format, ...) PRINTF_LIKE(3);

/* Writes the messages to standard error, and forgets them. */
void diag_print(struct diag *diag);
void diag_clear(struct diag *diag);

/* For what no caller can mend, such as a lack of memory. Aborts. */
_Noreturn void panic(const char *format, ...) PRINTF_LIKE(1) RARELY_CALLED;
