#pragma once

#include "sweep.h"

/* Marks the points of the table as done, if there is one, and keeps the columns that the user has
 * added. Refuses a table that could not be written again without a loss. */
bool resume_from_table(struct sweep *sweep, struct diag *diag);
