/* The two kinds of JSON value that need care. Traces are streamed, so no tree is built. */
#pragma once

#include <stdio.h>

/* In quotes, with U+FFFD for each byte that is not UTF-8. The text is the caller's. */
char *json_string(const char *text);
/* Fifteen significant digits; null if it is not finite. */
void json_put_number(FILE *stream, double number);
