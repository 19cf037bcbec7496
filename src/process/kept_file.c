#include "process/kept_file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EVERYBODY_READS_AND_WRITES = 0666 };

/* Those that have a descriptor and can do without, the least recently used first. */
static struct list_node *holders;
static size_t holder_count;

static void release(struct kept_file *file)
{
    if (file->can_reopen) {
        list_remove(&holders, &file->node);
        holder_count--;
    }
    if (close(file->fd) != 0)
        file->close_error = errno;
    file->fd = -1;
}

static bool release_oldest(void)
{
    if (!holders)
        return false;
    release(CONTAINER_OF(holders, struct kept_file, node));
    return true;
}

static int acquire(struct kept_file *file, const char *path, int flags, struct stat *status)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && holder_count >= limit.rlim_cur / 2)
        release_oldest();
    do
        file->fd = open(path, flags | O_CLOEXEC, EVERYBODY_READS_AND_WRITES);
    while (file->fd < 0 && errno == EMFILE && release_oldest());
    if (file->fd < 0)
        return errno;
    int error = fstat(file->fd, status) != 0 ? errno : S_ISDIR(status->st_mode) ? EISDIR : 0;
    file->can_reopen = !error && S_ISREG(status->st_mode);
    if (file->can_reopen) {
        list_append(&holders, &file->node);
        holder_count++;
    }
    if (error)
        release(file);
    return error;
}

int kept_file_open(struct kept_file *file, const char *path, int flags)
{
    struct stat status = {0};
    *file = (struct kept_file){.flags = flags & ~(O_CREAT | O_EXCL | O_TRUNC)};
    int error = acquire(file, path, flags, &status);
    file->path = error ? NULL : text_copy(path);
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return error;
}

int kept_file_close(struct kept_file *file)
{
    if (file->path && file->fd >= 0)
        release(file);
    int error = file->close_error;
    memory_free(file->path);
    *file = (struct kept_file){0};
    return error;
}

/* The name may have come to mean another file, which must not be touched. */
static int reopen(struct kept_file *file)
{
    struct stat status = {0};
    int error = acquire(file, file->path, file->flags, &status);
    if (error || (status.st_dev == file->device && status.st_ino == file->inode))
        return error;
    release(file);
    return ESTALE;
}

int kept_file_descriptor(struct kept_file *file)
{
    if (!file->path) {
        errno = EBADF;
        return -1;
    }
    if (file->fd < 0) {
        errno = reopen(file);
    } else if (file->can_reopen) {
        list_remove(&holders, &file->node);
        list_append(&holders, &file->node);
    }
    return file->fd;
}
