#include "process/libc/streams.h"

#include "base/vector.h"
#include "process/libc/interpose.h"
#include "process/roster.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

enum {
    BUFFER_BYTES = 1 << 20,   /* when it overflows, the C library cuts a line wherever it is */
    MAX_HELD_BYTES = 1 << 16, /* more than this without a line's end is not text */
};

struct own_stream {
    VECTOR(char) unfinished_line;
    bool is_redirected;
    int parked_fd; /* where it leads while its process is away; -1 if it is closed */
};

struct own_streams {
    struct own_stream by_fd[STREAM_COUNT];
    FILE *input; /* NOLINT(misc-non-copyable-objects): a copy of standard input's fields */
};

struct standard_streams streams;

static FILE *unread_input;
static int real_fds[STREAM_COUNT] = {-1, -1, -1};
static bool line_is_open[STREAM_COUNT]; /* at the end of the run: the last byte was no line's end */

static struct own_streams *own_streams(struct process *process)
{
    process->has_ambient_state = true;
    return process_state_of(process, STATE_STREAMS, sizeof(struct own_streams));
}

void streams_setup(void)
{
    streams = (struct standard_streams){{stdin, stdout, stderr}, -1, roster.count > 1};
    /* Under a real launcher, Fortran's runtime sees pipes and holds nothing back. Given a file, it
     * would keep a rank's lines until that rank exits, and lose them if the run ends first. */
    setenv("GFORTRAN_UNBUFFERED_PRECONNECTED", "y", true);
    if (!streams.are_shared)
        return;
    streams.empty_input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    unread_input = memory_duplicate(stdin, sizeof(struct _IO_FILE));
    REAL(setvbuf)
    (stdout, memory_map(BUFFER_BYTES, PAGES_SPARSE), isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF,
     BUFFER_BYTES);
    REAL(setvbuf)(stderr, memory_map(BUFFER_BYTES, PAGES_SPARSE), _IOLBF, BUFFER_BYTES);
}

static void load_input(const FILE *image)
{
    FILE *input = streams.files[STDIN_FILENO];
    FILE *next_open_file = input->_chain;
    int fd = input->_fileno;
    memcpy(input, image, sizeof(struct _IO_FILE)); // NOLINT(misc-non-copyable-objects)
    input->_chain = next_open_file;
    input->_fileno = fd;
}

void streams_reset_input(void)
{
    load_input(unread_input);
}

/* A carriage return ends a line too, so that progress meters show. */
static size_t unfinished_bytes(const FILE *file)
{
    const char *start = file->_IO_write_ptr;
    while (start > file->_IO_write_base && start[-1] != '\n' && start[-1] != '\r')
        start--;
    size_t bytes = (size_t)(file->_IO_write_ptr - start);
    return bytes <= MAX_HELD_BYTES ? bytes : 0;
}

static void take_unfinished_line(struct process *process, int fd)
{
    FILE *file = streams.files[fd];
    size_t bytes = unfinished_bytes(file);
    if (bytes == 0)
        return;
    struct own_stream *own = &own_streams(process)->by_fd[fd];
    vector_reserve(&own->unfinished_line, bytes);
    file->_IO_write_ptr -= bytes;
    memcpy(own->unfinished_line.items, file->_IO_write_ptr, bytes);
    own->unfinished_line.count = bytes;
}

static void return_unfinished_line(struct process *process, int fd)
{
    struct own_streams *all = process_state_if_any(process, STATE_STREAMS);
    if (!all || all->by_fd[fd].unfinished_line.count == 0)
        return;
    struct own_stream *own = &all->by_fd[fd];
    fwrite(own->unfinished_line.items, 1, own->unfinished_line.count, streams.files[fd]);
    own->unfinished_line.count = 0;
}

static bool is_redirected(const struct process *process, int fd)
{
    const struct own_streams *all = process_state_if_any(process, STATE_STREAMS);
    return all && all->by_fd[fd].is_redirected;
}

bool streams_redirected(int fd)
{
    return is_redirected(process_resident, fd);
}

static int park(int fd)
{
    return fcntl(fd, F_DUPFD_CLOEXEC, STREAM_COUNT);
}

static void point_at(int fd, int parked_fd)
{
    if (parked_fd < 0)
        REAL(close)(fd);
    else
        REAL(dup2)(parked_fd, fd);
}

void streams_prepare_redirection(int fd)
{
    if (real_fds[fd] < 0 && !streams_redirected(fd))
        real_fds[fd] = park(fd);
    if (fd == STDIN_FILENO)
        streams.files[fd]->_fileno = fd;
    else
        REAL(fflush)(streams.files[fd]);
    own_streams(process_resident)->by_fd[fd].is_redirected = true;
}

void streams_leave(struct process *process)
{
    for (int fd = STDOUT_FILENO; fd < STREAM_COUNT; fd++) {
        FILE *file = streams.files[fd];
        take_unfinished_line(process, fd);
        if (is_redirected(process, fd) || stream_needs_leaving(file))
            REAL(fflush)(file);
    }
    if (streams.files[STDIN_FILENO]->_IO_read_base) {
        struct own_streams *all = own_streams(process);
        if (!all->input)
            all->input = memory_allocate(sizeof(struct _IO_FILE));
        // NOLINTNEXTLINE(misc-non-copyable-objects)
        memcpy(all->input, streams.files[STDIN_FILENO], sizeof(struct _IO_FILE));
        streams_reset_input();
    }
    for (int fd = 0; fd < STREAM_COUNT; fd++) {
        if (is_redirected(process, fd)) {
            own_streams(process)->by_fd[fd].parked_fd = park(fd);
            point_at(fd, real_fds[fd]);
        }
    }
}

void streams_enter(struct process *process)
{
    struct own_streams *all = process_state_if_any(process, STATE_STREAMS);
    if (!all)
        return;
    if (all->input)
        load_input(all->input);
    for (int fd = 0; fd < STREAM_COUNT; fd++) {
        if (all->by_fd[fd].is_redirected) {
            streams_prepare_redirection(fd);
            point_at(fd, all->by_fd[fd].parked_fd);
            REAL(close)(all->by_fd[fd].parked_fd);
        }
        return_unfinished_line(process, fd);
    }
}

int streams_flush_lines(FILE *file)
{
    for (int fd = STDOUT_FILENO; fd < STREAM_COUNT; fd++) {
        flockfile(streams.files[fd]);
        if (!streams_redirected(fd) && (!file || file == streams.files[fd]))
            take_unfinished_line(process_resident, fd);
    }
    int result = REAL(fflush)(file);
    for (int fd = STDOUT_FILENO; fd < STREAM_COUNT; fd++) {
        return_unfinished_line(process_resident, fd);
        funlockfile(streams.files[fd]);
    }
    return result;
}

static void flush_noting_open_line(int fd)
{
    FILE *file = streams.files[fd];
    if (file->_IO_write_ptr > file->_IO_write_base && !streams_redirected(fd))
        line_is_open[fd] = file->_IO_write_ptr[-1] != '\n';
    REAL(fflush)(file);
}

static void close_open_line(int fd)
{
    if (line_is_open[fd])
        fputc('\n', streams.files[fd]);
    line_is_open[fd] = false;
}

static bool share_a_file(int fd, int other_fd)
{
    struct stat one;
    struct stat other;
    return fstat(fd, &one) == 0 && fstat(other_fd, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

/* Our own messages come next. They start a line, on a stream that takes narrow characters. */
static void make_way_for_messages(void)
{
    if (line_is_open[STDOUT_FILENO] && share_a_file(STDOUT_FILENO, STDERR_FILENO)) {
        line_is_open[STDOUT_FILENO] = false;
        line_is_open[STDERR_FILENO] = true;
    }
    close_open_line(STDERR_FILENO);
    stderr = streams.files[STDERR_FILENO];
    FILE *narrow = fwide(stderr, 0) > 0 ? fdopen(STDERR_FILENO, "w") : NULL;
    if (narrow && REAL(setvbuf)(narrow, NULL, _IONBF, 0) == 0)
        stderr = narrow;
}

void streams_flush_own(void)
{
    for (int fd = STDOUT_FILENO; fd < STREAM_COUNT; fd++) {
        flush_noting_open_line(fd);
        if (streams_redirected(fd)) {
            point_at(fd, real_fds[fd]);
            own_streams(process_resident)->by_fd[fd].is_redirected = false;
        }
    }
    make_way_for_messages();
}

void streams_flush_unfinished(void)
{
    for (int index = 0; index < roster.count; index++) {
        struct own_streams *all = process_state_if_any(roster_process(index), STATE_STREAMS);
        for (int fd = STDOUT_FILENO; all && fd < STREAM_COUNT; fd++) {
            struct own_stream *own = &all->by_fd[fd];
            if (own->unfinished_line.count == 0)
                continue;
            if (own->is_redirected) {
                REAL(write)(own->parked_fd, own->unfinished_line.items, own->unfinished_line.count);
            } else {
                close_open_line(fd);
                return_unfinished_line(roster_process(index), fd);
                flush_noting_open_line(fd);
            }
        }
    }
    make_way_for_messages();
}
