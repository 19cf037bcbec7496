#include "smpi/api/files.h"

#include "base/text.h"
#include "smpi/api/datatypes.h"

/* A rank's handlers for when there is no file. */
struct null_file {
    struct error_scope scope, last_closed;
};

static struct null_file *null_file_of(struct rank *rank)
{
    struct map *null_files = &job_of(rank)->null_files;
    struct null_file *null_file = map_get(null_files, (uint64_t)rank->process.index);
    if (!null_file) {
        null_file = memory_zeroed(1, sizeof *null_file);
        null_file->scope.errhandler = errhandler_predefined(MPI_ERRORS_RETURN);
        map_set(null_files, (uint64_t)rank->process.index, null_file);
    }
    return null_file;
}

bool check_without_file(struct call *call)
{
    call->scope = &null_file_of(call->rank)->scope;
    return true;
}

bool check_file(struct call *call, const char *name, MPI_File handle, struct open_file **file)
{
    *file = call_object(call, HANDLE_FILE, file_as_integer(handle));
    if (*file) {
        call->endpoint = (*file)->handle->endpoint;
        return true;
    }
    check_without_file(call);
    call_fail(call, MPI_ERR_FILE, "%s is %s", name, handle ? "no open file" : "MPI_FILE_NULL");
    return false;
}

bool check_file_errhandler(struct call *call, const char *name, MPI_File handle,
                           struct errhandler ***slot)
{
    struct open_file *file = NULL;
    if (!(handle ? check_file(call, name, handle, &file) : check_without_file(call)))
        return false;
    *slot =
        file ? &file->handle->endpoint->errhandler : &null_file_of(call->rank)->scope.errhandler;
    return true;
}

static bool check_mode_lacks(struct call *call, const struct open_file *file, int flag, int error,
                             const char *flag_name)
{
    const struct file *shared = file->handle->file;
    if (shared->mode & flag)
        call_fail(call, error, "%s was opened with %s", shared->name, flag_name);
    return !(shared->mode & flag);
}

bool check_seekable(struct call *call, const struct open_file *file)
{
    return check_mode_lacks(call, file, MPI_MODE_SEQUENTIAL, MPI_ERR_UNSUPPORTED_OPERATION,
                            "MPI_MODE_SEQUENTIAL");
}

bool check_direction(struct call *call, const struct open_file *file, enum direction direction)
{
    return direction == WRITING
               ? check_mode_lacks(call, file, MPI_MODE_RDONLY, MPI_ERR_READ_ONLY, "MPI_MODE_RDONLY")
               : check_mode_lacks(call, file, MPI_MODE_WRONLY, MPI_ERR_ACCESS, "MPI_MODE_WRONLY");
}

bool check_file_offset(struct call *call, const struct open_file *file, MPI_Offset offset,
                       int64_t *bytes)
{
    if (!__builtin_mul_overflow(offset, file->etype_bytes, bytes))
        return true;
    call_fail(call, MPI_ERR_ARG, "offset is %ld, which is beyond any file", offset);
    return false;
}

bool check_reach(struct call *call, const struct open_file *file, int64_t position, int64_t bytes)
{
    if (view_reaches(&file->handle->view, position, bytes))
        return true;
    call_fail(call, MPI_ERR_ARG, "the access ends beyond any file");
    return false;
}

int call_judge_file(struct call *call, const char *name, int error)
{
    if (error == 0)
        return MPI_SUCCESS;
    const char *cause = "the call has failed on another rank";
    if (error > 0)
        cause = strerror(error);
    else if (error == -MPI_ERR_NOT_SAME)
        cause = "the ranks give different arguments";
    else if (error == -MPI_ERR_ARG)
        cause = "the position would be outside the view";
    return call_fail(call, file_error_class(error), "%s: %s", name, cause);
}

static int judge(struct call *call, const struct open_file *file, int error)
{
    return call_judge_file(call, file->handle->file->name, error);
}

static const char *fault_of_mode(int mode)
{
    enum { EVERY_FLAG = 2 * MPI_MODE_SEQUENTIAL - 1 };
    int access = mode & (MPI_MODE_RDONLY | MPI_MODE_WRONLY | MPI_MODE_RDWR);
    if (mode & ~EVERY_FLAG)
        return "has a flag that is not one of files";
    if (access == 0 || !is_power_of_two(access))
        return "must have exactly one of MPI_MODE_RDONLY, MPI_MODE_WRONLY and MPI_MODE_RDWR";
    if (access == MPI_MODE_RDONLY && mode & (MPI_MODE_CREATE | MPI_MODE_EXCL))
        return "cannot have MPI_MODE_CREATE or MPI_MODE_EXCL with MPI_MODE_RDONLY";
    if (access == MPI_MODE_RDWR && mode & MPI_MODE_SEQUENTIAL)
        return "cannot have MPI_MODE_SEQUENTIAL with MPI_MODE_RDWR";
    return NULL;
}

static struct map *dropped_files(const struct call *call)
{
    return call->rank->world->config->io_drops_writes ? &job_of(call->rank)->dropped_files : NULL;
}

static MPI_File publish(struct call *call, struct rank_file *handle, const struct info *info)
{
    struct open_file *file = memory_allocate(sizeof *file);
    *file = (struct open_file){handle, datatype_byte, datatype_byte, 1, datarep_native};
    file_take_hints(file, info);
    errhandler_attach(&handle->endpoint->errhandler, call->scope->errhandler);
    handle->endpoint->handle = call_new_handle(call, HANDLE_FILE, file);
    return file_from_integer(handle->endpoint->handle);
}

int call_open_file(struct call *call, const char *name, int mode, const struct info *info,
                   MPI_File *result)
{
    call_resume(call);
    *result = MPI_FILE_NULL;
    if (fault_of_mode(mode))
        return call_fail(call, MPI_ERR_AMODE, "amode %s", fault_of_mode(mode));
    char *kept_name = text_copy(name);
    char *path = file_path_of(name);
    struct rank_file *handle = NULL;
    call_judge_file(call, kept_name,
                    file_open(call->endpoint, kept_name, path, mode, dropped_files(call), &handle));
    memory_free(kept_name);
    memory_free(path);
    call_resume(call);
    if (handle)
        *result = publish(call, handle, info);
    return call->error;
}

int call_close_file(struct call *call, struct open_file *file, MPI_File *handle)
{
    struct endpoint *endpoint = file->handle->endpoint;
    if (judge(call, file, file_close(file->handle)) != MPI_SUCCESS) {
        /* The error goes to the file's handler, which must outlast the file. */
        struct error_scope *scope = &null_file_of(call->rank)->last_closed;
        errhandler_attach(&scope->errhandler, endpoint->errhandler);
        call->scope = scope;
    }
    call_resume(call);
    handle_drop(call, endpoint->handle, 0);
    *handle = MPI_FILE_NULL;
    errhandler_attach(&endpoint->errhandler, errhandler_predefined(MPI_ERRORS_RETURN));
    datatype_unref(file->etype);
    datatype_unref(file->filetype);
    file_unref(file->handle->file);
    memory_free(file);
    return call->error;
}

int call_delete_file(struct call *call, const char *name)
{
    call_resume(call);
    char *kept_name = text_copy(name);
    char *path = file_path_of(name);
    call_judge_file(call, name, contents_delete(path, dropped_files(call)));
    storage_serve(call->rank, kept_name, ONE_REQUEST);
    memory_free(kept_name);
    memory_free(path);
    return call->error;
}

int call_resize_file(struct call *call, struct open_file *file, MPI_Offset size,
                     int (*resize)(struct rank_file *handle, int64_t size))
{
    if (!check_range(call, "size", size, 0, INT64_MAX, MPI_ERR_ARG) ||
        !check_direction(call, file, WRITING) || !check_seekable(call, file))
        return call->error;
    return judge(call, file, resize(file->handle, size));
}

int call_get_file_size(struct call *call, const struct open_file *file, int64_t *size)
{
    file_charge(file->handle, ONE_REQUEST);
    return judge(call, file, contents_size(&file->handle->file->contents, size));
}

int call_sync_file(struct call *call, const struct open_file *file)
{
    return judge(call, file, file_sync(file->handle));
}

int call_set_atomicity(struct call *call, const struct open_file *file, bool is_atomic)
{
    return judge(call, file, file_set_atomicity(file->handle, is_atomic));
}

void file_take_hints(struct open_file *file, const struct info *info)
{
    file_hints_update(&file->handle->hints, info, (int)file->handle->file->host_leads.count);
}

int call_seek(struct call *call, struct open_file *file, MPI_Offset offset, int whence,
              bool is_shared)
{
    struct rank_file *handle = file->handle;
    int64_t bytes = 0;
    if (whence != MPI_SEEK_SET && whence != MPI_SEEK_CUR && whence != MPI_SEEK_END)
        return call_fail(call, MPI_ERR_ARG,
                         "whence is %d, not MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END", whence);
    if (!check_seekable(call, file) || !check_file_offset(call, file, offset, &bytes))
        return call->error;
    return judge(call, file,
                 is_shared
                     ? file_seek_shared(handle, bytes, whence, file->etype_bytes)
                     : file_seek(handle, &handle->position, bytes, whence, file->etype_bytes));
}

int call_get_byte_offset(struct call *call, const struct open_file *file, MPI_Offset offset,
                         int64_t *result)
{
    int64_t position = 0;
    if (check_file_offset(call, file, offset, &position) && check_reach(call, file, position, 1))
        *result = view_offset_of(&file->handle->view, position);
    return call->error;
}
