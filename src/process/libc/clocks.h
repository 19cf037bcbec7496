/* What the replacements for clocks and for timed waits share. */
#pragma once

#include "process/libc/libc.h"

#include <time.h>

static inline bool is_simulated(void)
{
    return process_resident && !fork_made_this_process;
}

static inline bool is_valid(const struct timespec *time)
{
    return time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < 1000000000;
}

static inline double seconds_of(const struct timespec *time)
{
    return (double)time->tv_sec + 1e-9 * (double)time->tv_nsec;
}

static inline struct timespec timespec_of(double seconds)
{
    seconds = min_double(max_double(seconds, 0), 1e15);
    time_t whole = (time_t)seconds;
    long nanoseconds = (long)min_double(1e9 * (seconds - (double)whole) + 0.5, 1e9 - 1);
    return (struct timespec){whole, nanoseconds};
}

/* After a real wait, which threads make side by side: their waits overlap rather than add up. */
void clocks_catch_up_with(double date);
