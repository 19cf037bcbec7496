/* A private segment that is too large to copy whole. Each process has a slot of the same size in
 * one lazily committed pool, and pays only for the pages that it changes.
 *
 * Large arrays are often barely used. While all the processes together have written few pages, a
 * swap copies just those. From then on it moves the page tables with mremap(), whose cost hardly
 * depends on the size. */
#pragma once

#include "process/process.h"

enum {
    MAX_COPIED_PAGES = 64
}; /* copying them takes about as long as a move; also a mask's width */

struct large_segment;

/* Whole pages. Those past `file_bytes` began as zeros. The contents become every process's first
 * state, and stay those of the resident, if there is one. */
struct large_segment *large_segment_create(char *start, size_t bytes, size_t file_bytes);

/* Processes are given by index. */
void large_segment_swap(struct large_segment *segment, int entering);
/* For a process that is not resident. */
char *large_segment_locate(struct large_segment *segment, int process, size_t offset, size_t bytes);
