/* Measures bursts of real computation, leaving out the time for which the real process was not
 * running: the machine's other work, and waits for a disk or a terminal.
 *
 * The processor clock would tell that directly, but reading it is a system call. Short bursts are
 * therefore timed on the time-stamp counter, which costs half as much as any other clock, and the
 * processor clock is read only when enough time has gone by to hide an absence. All zeros is ready
 * for use. */
#pragma once

#include "base/util.h"

struct stopwatch {
    uint64_t started, checked; /* in ticks; the second is when the processor clock was last read */
    double checked_cpu_seconds;
    double tick_seconds;
    uint64_t longest_unchecked_burst, longest_unchecked_time; /* in ticks */
};

void stopwatch_check(struct stopwatch *watch);
double stopwatch_stop_long(struct stopwatch *watch);

/* Unsigned differences make a counter that went back, on another core, look like a long time. */
static inline void stopwatch_start(struct stopwatch *watch)
{
    watch->started = __builtin_ia32_rdtsc();
    if (UNLIKELY(watch->started - watch->checked >= watch->longest_unchecked_time)) {
        stopwatch_check(watch);
        watch->started = watch->checked;
    }
}

/* Seconds of computation since the start. */
static inline double stopwatch_stop(struct stopwatch *watch)
{
    uint64_t ticks = __builtin_ia32_rdtsc() - watch->started;
    return LIKELY(ticks < watch->longest_unchecked_burst)
               ? (double)(int64_t)ticks * watch->tick_seconds
               : stopwatch_stop_long(watch);
}
