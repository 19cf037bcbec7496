/* The functions on files, but for reading, writing and views. */
#pragma once

#include "smpi/api/datareps.h"
#include "smpi/api/errors.h"
#include "smpi/io/file.h"

/* What an MPI_File stands for. */
struct open_file {
    struct rank_file *handle;
    const struct datatype *etype, *filetype; /* as the program gave them */
    int64_t etype_bytes;                     /* in the file; at least 1 */
    const struct datarep *datarep;
    int split_form; /* of the split access that has begun, or 0 */
    struct status split_status;
};

/* An MPI_File is no address, but one of our handles. */
static inline MPI_File file_from_integer(int handle)
{
    return (MPI_File)(intptr_t)handle;
}

static inline int file_as_integer(MPI_File file)
{
    return (int)(intptr_t)file;
}

/* Gives the call's errors to the handler of MPI_FILE_NULL. Always true. */
bool check_without_file(struct call *call);
bool check_file(struct call *call, const char *name, MPI_File handle, struct open_file **file);
/* Where the handler of a file, or of MPI_FILE_NULL, is kept. */
bool check_file_errhandler(struct call *call, const char *name, MPI_File handle,
                           struct errhandler ***slot);
bool check_seekable(struct call *call, const struct open_file *file);
bool check_direction(struct call *call, const struct open_file *file, enum direction direction);
/* Turns a number of etypes into bytes. */
bool check_file_offset(struct call *call, const struct open_file *file, MPI_Offset offset,
                       int64_t *bytes);
bool check_reach(struct call *call, const struct open_file *file, int64_t position, int64_t bytes);
/* Makes an error of io/file.h the call's, if it is one. Returns the class. */
int call_judge_file(struct call *call, const char *name, int error);

int call_open_file(struct call *call, const char *name, int mode, const struct info *info,
                   MPI_File *result);
int call_close_file(struct call *call, struct open_file *file, MPI_File *handle);
int call_delete_file(struct call *call, const char *name);
int call_resize_file(struct call *call, struct open_file *file, MPI_Offset size,
                     int (*resize)(struct rank_file *handle, int64_t size));
int call_get_file_size(struct call *call, const struct open_file *file, int64_t *size);
int call_sync_file(struct call *call, const struct open_file *file);
int call_set_atomicity(struct call *call, const struct open_file *file, bool is_atomic);
void file_take_hints(struct open_file *file, const struct info *info);

int call_seek(struct call *call, struct open_file *file, MPI_Offset offset, int whence,
              bool is_shared);
int call_get_byte_offset(struct call *call, const struct open_file *file, MPI_Offset offset,
                         int64_t *result);
