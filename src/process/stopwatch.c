#include "process/stopwatch.h"

#include "process/libc/interpose.h"

#include <time.h>

#define LONGEST_UNCHECKED_BURST 5e-6
#define LONGEST_UNCHECKED_TIME 50e-6
#define RATE_TRIAL_SECONDS 20e-6

static double read_seconds(clockid_t clock_id)
{
    struct timespec now;
    REAL(clock_gettime)(clock_id, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

struct moment {
    double seconds;
    uint64_t ticks;
};

/* Of a few tries, the one that was least disturbed. */
static struct moment read_both_clocks(void)
{
    enum { TRIES = 4 };
    struct moment best = {0};
    uint64_t least_spread = UINT64_MAX;
    for (int i = 0; i < TRIES; i++) {
        uint64_t before = __builtin_ia32_rdtsc();
        double seconds = read_seconds(CLOCK_MONOTONIC);
        uint64_t spread = __builtin_ia32_rdtsc() - before;
        if (spread < least_spread) {
            least_spread = spread;
            best = (struct moment){seconds, before + spread / 2};
        }
    }
    return best;
}

RARELY_CALLED static void measure_rate(struct stopwatch *watch)
{
    struct moment first = read_both_clocks();
    struct moment last = first;
    while (last.seconds - first.seconds < RATE_TRIAL_SECONDS || last.ticks <= first.ticks) {
        first = last.ticks < first.ticks ? last : first;
        last = read_both_clocks();
    }
    watch->tick_seconds = (last.seconds - first.seconds) / (double)(last.ticks - first.ticks);
    watch->longest_unchecked_burst = (uint64_t)(LONGEST_UNCHECKED_BURST / watch->tick_seconds);
    watch->longest_unchecked_time = (uint64_t)(LONGEST_UNCHECKED_TIME / watch->tick_seconds);
}

void stopwatch_check(struct stopwatch *watch)
{
    if (UNLIKELY(watch->tick_seconds == 0))
        measure_rate(watch);
    watch->checked_cpu_seconds = read_seconds(CLOCK_PROCESS_CPUTIME_ID);
    watch->checked = __builtin_ia32_rdtsc();
}

/* The lesser of the two clocks' times: threads that ran beside each other count once. */
double stopwatch_stop_long(struct stopwatch *watch)
{
    double wall = (double)(__builtin_ia32_rdtsc() - watch->started) * watch->tick_seconds;
    double cpu_at_start = watch->checked_cpu_seconds +
                          (double)(watch->started - watch->checked) * watch->tick_seconds;
    stopwatch_check(watch);
    return max_double(min_double(wall, watch->checked_cpu_seconds - cpu_at_start), 0);
}
