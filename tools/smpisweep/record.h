/* A point's result, in its own folder: two rows of CSV, with a version. */
#pragma once

#include "sweep.h"

#define RECORD "result.csv"
#define UNCOLLECTED_RECORD "result.new.csv" /* from a Slurm task, and not yet in the table */

bool record_write(const struct sweep *sweep, const struct sweep_point *point, const char *name,
                  struct diag *diag);
/* Returns its point, with the result filled in; one that is not listed joins the earlier ones.
 * Null, with a message, if the record is unreadable or comes from other inputs. */
struct sweep_point *record_read(struct sweep *sweep, const char *path, struct diag *diag);

bool record_exists(const struct sweep_point *point, const char *name);
void records_remove(const struct sweep_point *point);
