/* The bytes of an open file. Nothing is held back: a write that has returned is the system's.
 *
 * When writes are dropped, the disk is never changed. A table then keeps which files exist and how
 * long they are. What was really there can still be read, and the rest reads as zeros.
 *
 * Every `int` result is 0 or a value of errno. */
#pragma once

#include "base/map.h"
#include "process/kept_file.h"

struct contents {
    struct kept_file real;
    bool is_readable, is_unsynced;
    struct dropped_file *dropped; /* null if writes are real */
};

/* `flags` are those of open(). `dropped` is that table, or null for real writes. */
int contents_open(struct contents *contents, const char *path, int flags, struct map *dropped);
int contents_close(struct contents *contents);
int contents_delete(const char *path, struct map *dropped);

int contents_size(struct contents *contents, int64_t *size);
int contents_resize(struct contents *contents, int64_t size);
int contents_reserve(struct contents *contents, int64_t size);
int contents_sync(struct contents *contents);

/* Gives zeros past the end of the file. */
int contents_read(struct contents *contents, int64_t offset, void *data, int64_t bytes);
/* `data` is not looked at when writes are dropped. */
int contents_write(struct contents *contents, int64_t offset, const void *data, int64_t bytes);
/* Keeps programs that lock, as MPI libraries do, off a range that is read and written back. */
void contents_lock(struct contents *contents, int64_t offset, int64_t bytes, bool is_locked);
