/* The standard streams. All processes use the C library's three FILEs, through the fields that its
 * public header declares.
 *
 * Output: only whole lines stay in a FILE across a swap. An unfinished one is taken out and comes
 * back with its process, so lines never mix. Input: the first process reads the real one and the
 * others an empty one, each with its own buffer. A process may point any of the three descriptors
 * elsewhere, which a swap then undoes and redoes. */
#pragma once

#include "process/process.h"

#include <stdio.h>

enum { STREAM_COUNT = 3, STREAM_FLUSH_BYTES = 4096 };

extern struct standard_streams {
    FILE *files[STREAM_COUNT]; /* by descriptor; the variables stdout and so on can be reassigned */
    int empty_input;
    bool are_shared; /* by several processes */
} streams;

void streams_setup(void);

static inline bool stream_needs_leaving(const FILE *file)
{
    ptrdiff_t pending = file->_IO_write_ptr - file->_IO_write_base;
    return pending > 0 && (pending >= STREAM_FLUSH_BYTES || file->_IO_write_ptr[-1] != '\n');
}

/* Whether streams_leave() has anything to do for a process without ambient state. */
static inline bool streams_need_leaving(void)
{
    return streams.files[0]->_IO_read_base || stream_needs_leaving(streams.files[1]) ||
           stream_needs_leaving(streams.files[2]);
}

static inline void streams_choose_input(const struct process *process)
{
    streams.files[0]->_fileno = process->index == 0 ? 0 : streams.empty_input;
}

void streams_leave(struct process *process);
void streams_enter(struct process *process);

/* Whether the resident process has pointed this standard descriptor elsewhere. */
bool streams_redirected(int fd);
/* Call before the resident process replaces or closes a standard descriptor. */
void streams_prepare_redirection(int fd);
/* Drops what standard input has read ahead. */
void streams_reset_input(void);

/* Writes out the whole lines of an output stream, or of all FILEs if it is null. As fflush(). */
int streams_flush_lines(FILE *file);
/* Writes out all that the resident process has printed.  */
void streams_flush_own(void);
/* Writes out every unfinished line, each on a line of its own. */
void streams_flush_unfinished(void);
