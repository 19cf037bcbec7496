/* Asks Linux which pages of a private mapping have been written, without trapping the writes: a
 * trap would make system calls on those pages fail. */
#pragma once

#include "base/util.h"

/* Whether this system answers the two questions below. */
bool written_pages_available(void);

/* A number that changes whenever the answer of written_pages_find() may have. Cheap. */
long written_pages_epoch(void);

/* Calls found(subject, page) for each page that has ever been written, and for some that were only
 * read. Returns false on failure. O(pages). */
bool written_pages_find(const char *start, size_t pages, void (*found)(void *subject, size_t page),
                        void *subject);
