/* The stretches of the program's memory of which each process has its own copy.
 *
 * Small ones are copied out and in at each swap; large_segment.h handles the others. */
#pragma once

#include "process/process.h"

/* Every process starts from what these bytes hold now. They stay the resident's, if there is one.
 * Those from `zeros` on began as zeros, so that their untouched pages need not be read. */
void segments_add(char *start, const char *zeros, const char *end);
/* For a variable or a thread-local block: never moved by pages. Does nothing if it is private
 * already. */
void segments_add_small(void *start, size_t bytes);

/* `leaving` is null the first time. */
void segments_swap(struct process *leaving, struct process *entering);

/* What each process is sure to need for its copy of them. */
size_t segments_bytes_each(void);
