/* A user's text file, line by line: UTF-8 with or without its mark, and any system's line ends. */
#pragma once

#include "base/diag.h"

#include <stdio.h>

enum { MAX_LINE_BYTES = 4096 };

/* Takes a line without its "#" comment and outer blanks, and may change it. False stops the
 * reading. */
typedef bool line_reader(void *subject, char *line, struct place where, struct diag *diag);

/* Skips the empty lines. `what` names the kind of file in messages, such as "hostfile". */
bool lines_read(FILE *file, const char *name, const char *what, line_reader *read, void *subject,
                struct diag *diag);

/* A relative name starts from `directory`, unless that is null. Null, with a message, on failure.
 */
FILE *open_input(const char *directory, const char *name, const char *what, struct diag *diag);
