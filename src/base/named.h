/* Records that are found by a name, kept in a map, and last as long as the run. */
#pragma once

#include "base/map.h"

/* Made of zeros when its name is first given. */
void *named_record(struct map *records, const char *name, size_t bytes);
