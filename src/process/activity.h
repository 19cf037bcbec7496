/* Whether the program does anything at all: for telling a loop that can never end from one that
 * works, or that waits for the world outside. */
#pragma once

#include "base/util.h"

#include <signal.h>

/* A digest of the memory that the program can write to, but for the stacks of its processes and
 * the bytes from `skipped` on. It covers what the simulator has from malloc() too. Adds the bytes
 * read to *cost. */
uint64_t activity_digest_memory(const void *skipped, size_t skipped_bytes, size_t *cost);

/* Whether a real timer is set, whose signal may change what a process does. */
bool activity_has_timer(void);

enum system_calls {
    SYSTEM_CALLS_NONE,
    SYSTEM_CALLS_CLOCK, /* ours, since the program's clocks are simulated */
    SYSTEM_CALLS_OTHER,
};

/* That needs Linux 5.11, and no Valgrind. */
bool activity_sees_system_calls(void);
/* Watches for the next system call of this thread; the second function stops, and says what that
 * was. They make none themselves. */
void activity_watch_system_calls(void);
enum system_calls activity_end_watch(void);

/* For the first lines of our signal handler. True if the signal was the watch's own. */
bool activity_takes_signal(int signal, const siginfo_t *info, void *context);
