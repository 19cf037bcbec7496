/* What a rank waits for in a call on a window, unless that is a collective one. */
#pragma once

#include "smpi/api/diagnosis/needs.h"

/* False for any other call. `holders` keeps what has been found for earlier ranks. */
bool window_need(const struct rank *rank, struct map *holders, struct need *need);
