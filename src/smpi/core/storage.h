/* The time that storage takes. The bytes themselves are the business of smpi/io/.
 *
 * A file lies on the disk that its host has mounted there: see platform/disks.h. All others lie on
 * one file system that the hosts share. There each request first waits for its latency, and the
 * transfers under way then share its bandwidth equally. */
#pragma once

#include "smpi/core/world.h"

/* Requests that one rank makes one after the other, and the bytes of them all. */
struct storage_load {
    int64_t requests, bytes_read, bytes_written;
};

#define ONE_REQUEST ((struct storage_load){.requests = 1})

/* Blocks the running actor, which works for `rank`. `name` is the file's, as the program gave it.
 */
void storage_serve(struct rank *rank, const char *name, struct storage_load load);
void storage_destroy(struct world *world);
