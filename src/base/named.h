/* Records that are found by a name, and last as long as the run. */
#pragma once

#include "base/name_table.h"

/* Made of zeros when its name is first given. */
void *named_record(struct name_table *records, const char *name, size_t bytes);
