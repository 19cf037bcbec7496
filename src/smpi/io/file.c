#include "smpi/io/file.h"

#include "base/text.h"
#include "smpi/colls/collective.h"
#include "smpi/comm_create.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

int file_error_class(int error)
{
    switch (error) {
    case ENOENT:
        return MPI_ERR_NO_SUCH_FILE;
    case EEXIST:
        return MPI_ERR_FILE_EXISTS;
    case EACCES:
    case EPERM:
        return MPI_ERR_ACCESS;
    case EROFS:
        return MPI_ERR_READ_ONLY;
    case ENOSPC:
        return MPI_ERR_NO_SPACE;
    case EDQUOT:
        return MPI_ERR_QUOTA;
    case EBUSY:
    case ETXTBSY:
        return MPI_ERR_FILE_IN_USE;
    case EISDIR:
    case ELOOP:
    case ENAMETOOLONG:
    case ENOTDIR:
        return MPI_ERR_BAD_FILE;
    case EFAULT:
        return MPI_ERR_BUFFER;
    default:
        return error > 0 ? MPI_ERR_IO : -error;
    }
}

char *file_path_of(const char *name)
{
    static const char *const drivers[] = {
        "ufs:", "nfs:", "lustre:", "gpfs:", "panfs:", "xfs:", "pvfs2:"};
    for (size_t i = 0; i < LENGTH(drivers); i++)
        if (strncasecmp(name, drivers[i], strlen(drivers[i])) == 0)
            name += strlen(drivers[i]);
    char directory[PATH_MAX];
    if (*name == '/' || !*name || !getcwd(directory, sizeof directory))
        return text_copy(name);
    return text_format("%s/%s", directory, name);
}

/* What a rank brings to a collective call. */
struct motion {
    int64_t value, unit;
    int whence, error;
};

typedef int file_action(struct rank_file *handle, const struct motion *motion);

/* The last rank to come acts for all, and an allreduce tells them how that went. */
static int decide(struct rank_file *handle, enum file_call call, struct motion motion,
                  file_action *act)
{
    struct comm *comm = handle->endpoint->comm;
    struct meeting *meeting = collective_meet(handle->endpoint, (int)call, 0);
    if (!meeting->shared)
        meeting->shared = memory_duplicate(&motion, sizeof motion);
    struct motion *agreed = meeting->shared;
    if (!agreed->error)
        agreed->error = motion.value != agreed->value || motion.whence != agreed->whence
                            ? -MPI_ERR_NOT_SAME
                            : motion.error;
    if (meeting->joined == comm->size && !agreed->error)
        agreed->error = act(handle, agreed);
    file_agree_on_outcome(handle, meeting);
    int error = agreed->error;
    if (meeting->left == comm->size - 1)
        memory_free(agreed);
    meeting_leave(meeting, comm);
    return error;
}

void file_agree_on_outcome(const struct rank_file *handle, const struct meeting *meeting)
{
    struct span outcome = span_phantom(sizeof(int));
    collective_step(handle->endpoint, meeting, COLL_ALLREDUCE, "rdb",
                    vector_args(outcome, outcome, op_predefined(MPI_BAND), 0));
}

static struct file *file_create(struct comm *comm, struct map *dropped)
{
    struct file *file =
        memory_zeroed(1, sizeof *file + (size_t)comm->size * sizeof(struct rank_file));
    *file = (struct file){.references = comm->size, .dropped = dropped};
    struct map hosts = {0};
    for (int rank = 0; rank < comm->size; rank++)
        if (!map_set(&hosts, (uint64_t)comm->endpoints[rank].host, file))
            vector_push(&file->host_leads, rank);
    map_destroy(&hosts);
    for (int rank = 0; rank < comm->size; rank++)
        file->handles[rank] =
            (struct rank_file){file, &comm->endpoints[rank], view_of(0, datatype_byte),
                               .hints = file_hints_default((int)file->host_leads.count)};
    return file;
}

void file_unref(struct file *file)
{
    if (--file->references > 0)
        return;
    struct comm *comm = file->handles[0].endpoint->comm;
    for (int rank = comm->size - 1; rank >= 0; rank--) {
        datatype_unref(file->handles[rank].view.filetype);
        comm_unref(comm);
    }
    vector_free(&file->host_leads);
    memory_free(file->name);
    memory_free(file->path);
    memory_free(file);
}

static int open_once(struct rank_file *handle, const struct motion *motion)
{
    struct file *file = handle->file;
    int mode = file->mode = (int)motion->value;
    int flags = mode & MPI_MODE_RDONLY ? O_RDONLY : mode & MPI_MODE_WRONLY ? O_WRONLY : O_RDWR;
    if (mode & MPI_MODE_CREATE)
        flags |= O_CREAT | (mode & MPI_MODE_EXCL ? O_EXCL : 0);
    file_charge(handle, ONE_REQUEST);
    int error = contents_open(&file->contents, file->path, flags, file->dropped);
    if (error || !(mode & MPI_MODE_APPEND))
        return error;
    contents_size(&file->contents, &file->shared_position);
    for (int rank = 0; rank < handle->endpoint->comm->size; rank++)
        file->handles[rank].position = file->shared_position;
    return 0;
}

int file_open(struct endpoint *parent, const char *name, const char *path, int mode,
              struct map *dropped, struct rank_file **handle)
{
    struct endpoint *endpoint = comm_dup(parent);
    struct meeting *meeting = collective_meet(endpoint, FILE_JOIN, 0);
    if (!meeting->shared)
        meeting->shared = file_create(endpoint->comm, dropped);
    struct file *file = meeting->shared;
    meeting_leave(meeting, endpoint->comm);
    if (endpoint->rank == 0) {
        file->name = text_copy(name);
        file->path = text_copy(path);
    }
    int error = decide(&file->handles[endpoint->rank], FILE_OPEN, (struct motion){mode}, open_once);
    if (error)
        file_unref(file);
    else
        *handle = &file->handles[endpoint->rank];
    return error;
}

static int close_once(struct rank_file *handle, const struct motion *motion)
{
    (void)motion;
    struct file *file = handle->file;
    int error = contents_close(&file->contents);
    if (file->mode & MPI_MODE_DELETE_ON_CLOSE) {
        int deletion = contents_delete(file->path, file->dropped);
        error = deletion == ENOENT ? 0 : deletion; /* another handle's closing may have done it */
    }
    file_charge(handle, ONE_REQUEST);
    return error;
}

int file_close(struct rank_file *handle)
{
    return decide(handle, FILE_CLOSE, (struct motion){0}, close_once);
}

static int resize_once(struct rank_file *handle, const struct motion *motion)
{
    file_charge(handle, ONE_REQUEST);
    return contents_resize(&handle->file->contents, motion->value);
}

int file_resize(struct rank_file *handle, int64_t size)
{
    return decide(handle, FILE_RESIZE, (struct motion){size}, resize_once);
}

static int reserve_once(struct rank_file *handle, const struct motion *motion)
{
    file_charge(handle, ONE_REQUEST);
    return contents_reserve(&handle->file->contents, motion->value);
}

int file_reserve(struct rank_file *handle, int64_t size)
{
    return decide(handle, FILE_RESERVE, (struct motion){size}, reserve_once);
}

static int sync_once(struct rank_file *handle, const struct motion *motion)
{
    (void)motion;
    file_charge(handle, ONE_REQUEST);
    return contents_sync(&handle->file->contents);
}

int file_sync(struct rank_file *handle)
{
    return decide(handle, FILE_SYNC, (struct motion){0}, sync_once);
}

static int set_atomicity_once(struct rank_file *handle, const struct motion *motion)
{
    handle->file->is_atomic = motion->value;
    return 0;
}

int file_set_atomicity(struct rank_file *handle, bool is_atomic)
{
    return decide(handle, FILE_SET_ATOMICITY, (struct motion){is_atomic}, set_atomicity_once);
}

static int rewind_once(struct rank_file *handle, const struct motion *motion)
{
    (void)motion;
    handle->file->former_shared_position = handle->file->shared_position;
    handle->file->shared_position = 0;
    return 0;
}

int file_set_view(struct rank_file *handle, struct view view, int error)
{
    error = decide(handle, FILE_SET_VIEW, (struct motion){.error = error}, rewind_once);
    if (error)
        return error;
    if (view.displacement == MPI_DISPLACEMENT_CURRENT)
        view.displacement = view_offset_of(&handle->view, handle->file->former_shared_position);
    datatype_ref(view.filetype);
    datatype_unref(handle->view.filetype);
    handle->view = view;
    handle->position = 0;
    return 0;
}

int file_seek(const struct rank_file *handle, int64_t *pointer, int64_t bytes, int whence,
              int64_t etype_bytes)
{
    int64_t position = whence == MPI_SEEK_CUR ? *pointer : 0;
    if (whence == MPI_SEEK_END) {
        int error = contents_size(&handle->file->contents, &position);
        if (error)
            return error;
        position =
            (int64_t)round_up((size_t)view_end(&handle->view, position), (size_t)etype_bytes);
    }
    if (__builtin_add_overflow(position, bytes, &position) || position < 0)
        return -MPI_ERR_ARG;
    *pointer = position;
    return 0;
}

static int seek_once(struct rank_file *handle, const struct motion *motion)
{
    file_charge(handle, ONE_REQUEST);
    return file_seek(handle, &handle->file->shared_position, motion->value, motion->whence,
                     motion->unit);
}

int file_seek_shared(struct rank_file *handle, int64_t bytes, int whence, int64_t etype_bytes)
{
    return decide(handle, FILE_SEEK, (struct motion){bytes, etype_bytes, whence}, seek_once);
}

static int64_t advance_shared(struct file *file, int64_t bytes)
{
    int64_t position = file->shared_position;
    file->shared_position += min_int64(bytes, INT64_MAX - position);
    return position;
}

int64_t file_take_shared(struct rank_file *handle, int64_t bytes)
{
    int64_t position = advance_shared(handle->file, bytes);
    file_charge(handle, ONE_REQUEST);
    return position;
}

static int order_once(struct rank_file *handle, const struct motion *motion)
{
    (void)motion;
    struct file *file = handle->file;
    for (int rank = 0; rank < handle->endpoint->comm->size; rank++)
        file->handles[rank].ordered = advance_shared(file, file->handles[rank].ordered);
    file_charge(handle, ONE_REQUEST);
    return 0;
}

int64_t file_take_in_order(struct rank_file *handle, int64_t bytes)
{
    handle->ordered = bytes;
    decide(handle, FILE_ORDER, (struct motion){0}, order_once);
    return handle->ordered;
}
