#include "report/output_file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSIONS = 0777 };

static bool fail(struct output_file *file, struct diag *diag)
{
    diag_error(diag, COMMAND_LINE, "cannot write %s: %s", file->path, strerror(errno));
    output_discard(file);
    return false;
}

char *output_target(const char *path)
{
    char *existing = realpath(path, NULL);
    if (existing) {
        char *target = text_copy(existing);
        free(existing);
        return target;
    }
    if (errno != ENOENT)
        return NULL;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *given_folder = text_beside(path, ".");
    char *folder = *name ? realpath(given_folder, NULL) : NULL;
    char *target = folder ? text_format("%s/%s", folder, name) : NULL;
    free(folder);
    memory_free(given_folder);
    return target;
}

/* A draft without a name leaves nothing behind, even if we are killed. */
static int open_draft(struct output_file *file)
{
    static unsigned serial;
    file->target = output_target(file->path);
    if (!file->target)
        return -1;
    char *copy = text_copy(file->target);
    const char *folder = dirname(copy);
    file->draft = text_format("%s/.maquette-%d-%u.part", folder, (int)getpid(), serial++);
    int fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    memory_free(copy);
    if (fd >= 0)
        return fd;
    fd = open(file->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    file->is_draft_named = fd >= 0;
    return fd;
}

bool output_is_direct(const char *path)
{
    struct stat existing;
    /* /dev/stdout may stand for a regular file, which others are writing too. */
    return stat(path, &existing) == 0 &&
           (!S_ISREG(existing.st_mode) || text_after(path, "/dev/std") ||
            text_after(path, "/dev/fd/"));
}

bool output_open(struct output_file *file, const char *path, struct diag *diag)
{
    *file = (struct output_file){.path = text_copy(path)};
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && access(path, W_OK) != 0)
        return fail(file, diag);
    bool is_direct = output_is_direct(path);
    int fd = is_direct ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : open_draft(file);
    if (fd >= 0 && exists && !is_direct)
        fchmod(fd, existing.st_mode & PERMISSIONS);
    file->stream = fd < 0 ? NULL : fdopen(fd, "w");
    return file->stream || fail(file, diag);
}

static bool name_draft(struct output_file *file)
{
    char *unnamed = text_format("/proc/self/fd/%d", fileno(file->stream));
    file->is_draft_named = linkat(AT_FDCWD, unnamed, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) == 0;
    memory_free(unnamed);
    return file->is_draft_named;
}

bool output_commit(struct output_file *file, struct diag *diag)
{
    errno = EIO; /* for a write that failed earlier */
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (file->target && !file->is_draft_named && !name_draft(file)))
        return fail(file, diag);
    FILE *stream = file->stream;
    file->stream = NULL;
    if (fclose(stream) != 0 || (file->target && rename(file->draft, file->target) != 0))
        return fail(file, diag);
    file->is_draft_named = false;
    output_discard(file);
    return true;
}

void output_discard(struct output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->is_draft_named)
        unlink(file->draft);
    memory_free(file->path);
    memory_free(file->target);
    memory_free(file->draft);
    *file = (struct output_file){0};
}
