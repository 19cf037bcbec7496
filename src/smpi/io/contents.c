#include "smpi/io/contents.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct dropped_file {
    char *path;
    bool exists;
    int64_t size;
    int64_t real_bytes; /* how much of the file on the disk is still part of it */
};

static int error_if(bool has_failed)
{
    return has_failed ? errno : 0;
}

static bool has_descriptor(struct contents *contents)
{
    return kept_file_descriptor(&contents->real) >= 0;
}

static struct dropped_file *find_dropped(struct map *table, const char *path)
{
    uint64_t key = map_key_of_bytes(path, strlen(path));
    struct dropped_file *file = NULL;
    while ((file = map_get(table, key)) && !text_equals(file->path, path))
        key++;
    if (!file) {
        struct stat real = {0};
        bool exists = stat(path, &real) == 0;
        file = memory_allocate(sizeof *file);
        *file = (struct dropped_file){text_copy(path), exists, real.st_size, real.st_size};
        map_set(table, key, file);
    }
    return file;
}

static int open_real(struct contents *contents, const char *path, int flags)
{
    contents->is_readable = (flags & O_ACCMODE) != O_WRONLY;
    return kept_file_open(&contents->real, path, flags);
}

int contents_open(struct contents *contents, const char *path, int flags, struct map *dropped)
{
    *contents = (struct contents){.is_readable = true};
    if (!dropped) {
        /* Scattered writes are much faster if what lies between them can be read. */
        if ((flags & O_ACCMODE) == O_WRONLY &&
            open_real(contents, path, (flags & ~O_ACCMODE) | O_RDWR) == 0)
            return 0;
        return open_real(contents, path, flags);
    }
    struct dropped_file *file = contents->dropped = find_dropped(dropped, path);
    if (file->exists ? flags & O_EXCL : !(flags & O_CREAT))
        return file->exists ? EEXIST : ENOENT;
    file->exists = true;
    return file->real_bytes > 0 ? open_real(contents, path, O_RDONLY) : 0;
}

int contents_close(struct contents *contents)
{
    return kept_file_close(&contents->real);
}

int contents_delete(const char *path, struct map *dropped)
{
    if (!dropped)
        return error_if(unlink(path) != 0);
    struct dropped_file *file = find_dropped(dropped, path);
    int error = file->exists ? 0 : ENOENT;
    *file = (struct dropped_file){file->path};
    return error;
}

int contents_size(struct contents *contents, int64_t *size)
{
    struct stat status = {0};
    int error = error_if(!contents->dropped &&
                         (!has_descriptor(contents) || fstat(contents->real.fd, &status) != 0));
    *size = contents->dropped ? contents->dropped->size : status.st_size;
    return error;
}

int contents_resize(struct contents *contents, int64_t size)
{
    contents->is_unsynced = true;
    if (!contents->dropped)
        return error_if(!has_descriptor(contents) || ftruncate(contents->real.fd, size) != 0);
    contents->dropped->size = size;
    contents->dropped->real_bytes = min_int64(contents->dropped->real_bytes, size);
    return 0;
}

int contents_reserve(struct contents *contents, int64_t size)
{
    contents->is_unsynced = true;
    if (contents->dropped)
        return contents_resize(contents, max_int64(contents->dropped->size, size));
    if (!has_descriptor(contents))
        return errno;
    return size > 0 ? posix_fallocate(contents->real.fd, 0, size) : 0;
}

int contents_sync(struct contents *contents)
{
    bool is_needed = contents->is_unsynced && !contents->dropped;
    contents->is_unsynced = false;
    /* EINVAL is from a device, such as /dev/null, that has nothing to flush. */
    return error_if(is_needed && (!has_descriptor(contents) || fdatasync(contents->real.fd) != 0) &&
                    errno != EINVAL);
}

int contents_read(struct contents *contents, int64_t offset, void *data, int64_t bytes)
{
    int64_t real =
        contents->dropped ? min_int64(bytes, contents->dropped->real_bytes - offset) : bytes;
    if (real > 0 && !has_descriptor(contents))
        return errno;
    int64_t done = 0;
    while (done < real) {
        ssize_t got =
            pread(contents->real.fd, (char *)data + done, (size_t)(real - done), offset + done);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return errno;
        done += max_int64(got, 0);
    }
    memset((char *)data + done, 0, (size_t)(bytes - done));
    return 0;
}

int contents_write(struct contents *contents, int64_t offset, const void *data, int64_t bytes)
{
    if (contents->dropped)
        return contents_reserve(contents, offset + bytes);
    contents->is_unsynced = true;
    if (!has_descriptor(contents))
        return errno;
    for (int64_t done = 0; done < bytes;) {
        ssize_t put = pwrite(contents->real.fd, (const char *)data + done, (size_t)(bytes - done),
                             offset + done);
        if (put == 0)
            return ENOSPC;
        if (put < 0 && errno != EINTR)
            return errno;
        done += max_int64(put, 0);
    }
    return 0;
}

void contents_lock(struct contents *contents, int64_t offset, int64_t bytes, bool is_locked)
{
    struct flock range = {.l_type = is_locked ? F_WRLCK : F_UNLCK,
                          .l_whence = SEEK_SET,
                          .l_start = offset,
                          .l_len = bytes};
    if (has_descriptor(contents)) /* on a file system without locks, nobody has one */
        fcntl(contents->real.fd, F_SETLKW, &range);
}
