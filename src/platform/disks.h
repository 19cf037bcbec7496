/* The disks of a platform at work. A disk's reads share its read bandwidth, its writes its write
 * bandwidth, and both together the larger of the two. There is no latency. */
#pragma once

#include "kernel/sharing.h"
#include "platform/platform.h"

/* The disk on which a host finds a file, or null: that of the longest mount that holds an absolute
 * path, and the host's first for any other. */
const struct disk *disk_of_file(const struct host_kind *kind, const char *path);

struct disks {
    struct sharing sharing;
    struct map paths;
};

struct disks *disks_create(const struct platform *platform, struct sim *sim, double tolerance);
void disks_destroy(struct disks *disks);

/* Calls on_end(subject) once the bytes have been read or written. */
void disks_access(struct disks *disks, const struct disk *disk, double bytes, bool writes,
                  void (*on_end)(void *subject), void *subject);
