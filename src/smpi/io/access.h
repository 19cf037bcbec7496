/* One rank's read or write. Its bytes move all at once, with no other rank running in between, so
 * every access is atomic. Its time is charged afterwards. */
#pragma once

#include "smpi/io/file.h"

struct file_access {
    struct rank_file *handle;
    struct view view;
    enum direction direction;
    struct span data; /* in the file's representation */
    int64_t position, bytes;
    bool has_moved;
    int error;                /* as in file.h */
    struct storage_load load; /* what it costs if it is served alone */
};

/* The part of an access that lies between two offsets. */
struct share {
    struct file_access *access;
    int64_t position, bytes;
    int64_t low, high;
};

/* Shortens a read to what a file of this size holds. */
void access_stop_at_end(struct file_access *access, int64_t file_size);
/* The share from a position up to an offset, which must lie beyond it, in an ascending access. */
struct share access_share(struct file_access *access, int64_t position, int64_t end_offset);

/* Moves the bytes, unless that is done, and sets `bytes`, `error` and `load`. Takes no time. */
void access_move(struct file_access *access);

/* The span of several shares of one file and direction. */
struct file_range {
    int64_t low, high, bytes;
};

struct file_range range_of_shares(const struct share *shares, size_t count);
/* Moves their bytes, in order, and returns an error. */
int shares_move(const struct share *shares, size_t count);
/* The cost of serving a range whole: its holes must be read before it can be written. */
struct storage_load load_of_range(struct file_range range, enum direction direction);
