/* The calls through which a program could get round streams.h. */
#include "process/libc/libc.h"
#include "process/roster.h"

#include <sys/uio.h>
#include <unistd.h>
#include <wchar.h>

static bool is_shared(void)
{
    return process_resident && streams.are_shared && !fork_made_this_process;
}

/* The descriptor of a shared standard stream, or -1 for any other FILE. */
static int standard_fd(const FILE *file)
{
    for (int fd = 0; fd < STREAM_COUNT && is_shared(); fd++)
        if (file == streams.files[fd])
            return fd;
    return -1;
}

static bool is_shared_output(int fd)
{
    return (fd == STDOUT_FILENO || fd == STDERR_FILENO) && is_shared() && !streams_redirected(fd);
}

INTERPOSED int fflush(FILE *stream)
{
    if (stream ? standard_fd(stream) > STDIN_FILENO : is_shared())
        return streams_flush_lines(stream);
    return REAL(fflush)(stream);
}

/* Fortran's runtime, and C++ streams that are not synchronised, write to the descriptors. */
INTERPOSED ssize_t writev(int fd, const struct iovec *iovec, int count)
{
    if (!is_shared_output(fd) || fwide(streams.files[fd], 0) > 0)
        return REAL(writev)(fd, iovec, count);
    size_t written = 0;
    for (int i = 0; i < count; i++)
        written += fwrite(iovec[i].iov_base, 1, iovec[i].iov_len, streams.files[fd]);
    return streams_flush_lines(streams.files[fd]) == 0 ? (ssize_t)written : -1;
}

INTERPOSED ssize_t write(int fd, const void *buf, size_t n)
{
    return is_shared_output(fd) ? writev(fd, &(struct iovec){(void *)buf, n}, 1)
                                : REAL(write)(fd, buf, n);
}

INTERPOSED ssize_t read(int fd, void *buf, size_t nbytes)
{
    if (fd == STDIN_FILENO && is_shared() && !streams_redirected(fd)) {
        if (process_resident->index > 0)
            return 0;
        if (isatty(fd))
            REAL(fflush)(streams.files[STDOUT_FILENO]); /* a prompt must show, finished or not */
    }
    return REAL(read)(fd, buf, nbytes);
}

static void before_replacing(int fd)
{
    if (fd >= 0 && fd < STREAM_COUNT && is_shared() && !roster_in_child())
        streams_prepare_redirection(fd);
}

INTERPOSED int dup2(int fd, int fd2)
{
    before_replacing(fd2);
    return REAL(dup2)(fd, fd2);
}

INTERPOSED int dup3(int fd, int fd2, int flags)
{
    before_replacing(fd2);
    return REAL(dup3)(fd, fd2, flags);
}

INTERPOSED int close(int fd)
{
    before_replacing(fd);
    return REAL(close)(fd);
}

INTERPOSED FILE *freopen(const char *filename, const char *modes, FILE *stream)
{
    int fd = standard_fd(stream);
    if (fd < 0)
        return REAL(freopen)(filename, modes, stream);
    if (!filename)
        return stream;
    FILE *opened = fopen(filename, modes);
    if (!opened)
        return NULL;
    dup2(fileno(opened), fd);
    REAL(fclose)(opened);
    if (fd == STDIN_FILENO)
        streams_reset_input();
    clearerr(stream);
    return stream;
}

INTERPOSED FILE *freopen64(const char *filename, const char *modes, FILE *stream)
{
    return freopen(filename, modes, stream);
}

INTERPOSED int fclose(FILE *stream)
{
    if (standard_fd(stream) >= 0)
        return freopen("/dev/null", "r+", stream) ? 0 : EOF;
    before_replacing(stream->_fileno); /* it may come from fdopen(1) */
    return REAL(fclose)(stream);
}

/* Any process may flush any FILE, so nothing may wait in one that writes to a process's globals. */
INTERPOSED FILE *fmemopen(void *s, size_t len, const char *modes)
{
    FILE *stream = REAL(fmemopen)(s, len, modes);
    if (stream && process_is_private(s, len))
        REAL(setvbuf)(stream, NULL, _IONBF, 0);
    return stream;
}

/* A standard stream keeps our buffer, and flushes each line if the program wants it prompt. No
 * stream gets a buffer among the globals, since any process may flush it. */
INTERPOSED int setvbuf(FILE *stream, char *buf, int modes, size_t n)
{
    if (standard_fd(stream) <= STDIN_FILENO)
        return REAL(setvbuf)(stream, process_is_private(buf, n) ? NULL : buf, modes, n);
    return modes == _IOFBF ? 0
                           : streams_flush_lines(stream) | REAL(setvbuf)(stream, NULL, _IOLBF, 0);
}

INTERPOSED void setbuffer(FILE *stream, char *buf, size_t size)
{
    setvbuf(stream, buf, buf ? _IOFBF : _IONBF, size);
}

INTERPOSED void setbuf(FILE *stream, char *buf)
{
    setbuffer(stream, buf, BUFSIZ);
}
