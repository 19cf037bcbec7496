/* Buffered sends. One that would have returned at once anyway only needs room. A longer one is sent
 * from a copy, and holds its room until it has been received. The attached memory itself is never
 * touched. */
#pragma once

#include "smpi/api/checks.h"

int call_attach_buffer(struct call *call, void *address, int64_t bytes);
/* Waits until no room is held. Returns the size. */
int64_t call_detach_buffer(struct call *call, void *address_out);

/* Starts a buffered send, which is then complete, unless there is no room. */
int call_start_buffered(struct call *call, struct request *send, enum call_style style);
