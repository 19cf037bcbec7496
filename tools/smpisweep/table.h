/* The sweep's CSV file, with a row for each point that is done. */
#pragma once

#include "sweep.h"

#define OUTPUT_HEADING "output"

/* Whether that column is one of those that follow the variables. */
bool table_has_heading(const char *heading);

/* Replaces the file in one step, with the rows in order. */
bool table_write(const struct sweep *sweep, struct diag *diag);
/* Adds a row, without what depends on other rows. */
bool table_append(const struct sweep *sweep, const struct sweep_point *point, struct diag *diag);
