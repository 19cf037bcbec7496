/* An open file is one object for all the ranks that opened it, with one descriptor. Each of them
 * holds a handle of it.
 *
 * An `int` result is 0, a value of errno, or minus an MPI error class. All the ranks of a
 * collective call get the same. */
#pragma once

#include "smpi/core/request.h"
#include "smpi/core/storage.h"
#include "smpi/io/contents.h"
#include "smpi/io/hints.h"
#include "smpi/io/view.h"

/* The collective calls, so that ranks which disagree are found out. */
enum file_call {
    FILE_JOIN = 1000, /* beyond the operations of collectives */
    FILE_OPEN,
    FILE_CLOSE,
    FILE_RESIZE,
    FILE_RESERVE,
    FILE_SYNC,
    FILE_SET_ATOMICITY,
    FILE_SET_VIEW,
    FILE_SEEK,
    FILE_ORDER,
    FILE_READ,
    FILE_WRITE,
};

struct rank_file {
    struct file *file;
    struct endpoint *endpoint; /* in the file's own communicator; has the error handler */
    struct view view;          /* holds a reference to its type */
    int64_t position;
    int64_t ordered; /* in an ordered access: the rank's bytes, and then its position */
    struct file_hints hints;
};

struct file {
    char *name, *path; /* as the program gave it; absolute */
    int mode;
    bool is_atomic; /* only to be told: every access is */
    int64_t references;
    int64_t shared_position;
    int64_t former_shared_position; /* when the view was last set */
    struct contents contents;
    struct map *dropped;    /* see contents.h */
    VECTOR(int) host_leads; /* the lowest rank on each host */
    struct rank_file handles[];
};

int file_error_class(int error);

/* The absolute path of a file that the resident process names, less a prefix such as "ufs:". */
char *file_path_of(const char *name);

/* Collective. Rank 0's name and path count. Sets *handle only if it succeeds. */
int file_open(struct endpoint *parent, const char *name, const char *path, int mode,
              struct map *dropped, struct rank_file **handle);
/* Collective. The handle stays valid until file_unref(). */
int file_close(struct rank_file *handle);
void file_unref(struct file *file);

/* These are collective too. A value must be the same for all the ranks. */
int file_resize(struct rank_file *handle, int64_t size);
int file_reserve(struct rank_file *handle, int64_t size);
int file_sync(struct rank_file *handle);
int file_set_atomicity(struct rank_file *handle, bool is_atomic);
/* Changes nothing if any rank brings an error. The displacement may be MPI_DISPLACEMENT_CURRENT. */
int file_set_view(struct rank_file *handle, struct view view, int error);
/* Moves the shared pointer to `bytes` from the start, from where it is, or from the end. */
int file_seek_shared(struct rank_file *handle, int64_t bytes, int whence, int64_t etype_bytes);
/* Takes `bytes` at the shared pointer, after those of the lower ranks. Returns their position. */
int64_t file_take_in_order(struct rank_file *handle, int64_t bytes);

/* The allreduce that ends a collective call, and that no rank leaves before all have come. */
void file_agree_on_outcome(const struct rank_file *handle, const struct meeting *meeting);

/* Takes `bytes` at the shared pointer for one rank alone. Returns their position. */
int64_t file_take_shared(struct rank_file *handle, int64_t bytes);
/* Moves a pointer, unless it would leave the view. */
int file_seek(const struct rank_file *handle, int64_t *pointer, int64_t bytes, int whence,
              int64_t etype_bytes);

static inline void file_charge(const struct rank_file *handle, struct storage_load load)
{
    storage_serve(handle->endpoint->owner, handle->file->name, load);
}
