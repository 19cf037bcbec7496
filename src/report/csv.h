/* Rows of comma-separated values, as RFC 4180 quotes them. Lines end with a line feed. */
#pragma once

#include "base/util.h"

#include <stdio.h>

/* Set `stream`, and leave the rest zero. */
struct csv {
    FILE *stream;
    bool is_in_row;
};

/* A text that a spreadsheet would run as a formula gets an apostrophe in front. So does one that
 * starts with an apostrophe: a reader recovers any text by dropping one. Null is an empty field. */
void csv_text(struct csv *csv, const char *text);
/* Nine significant digits, but whole numbers in full. NaN is an empty field. */
void csv_number(struct csv *csv, double value);
void csv_end_row(struct csv *csv);
