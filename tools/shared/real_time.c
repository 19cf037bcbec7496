#include "shared/real_time.h"

#include <time.h>

double real_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int await_signal_within(const sigset_t *signals, siginfo_t *info, double seconds)
{
    time_t whole = (time_t)seconds;
    struct timespec patience = {whole, (long)((seconds - (double)whole) * 1e9)};
    return sigtimedwait(signals, info, &patience);
}
