#include "process/stopwatch.h"

#include "process/libc/interpose.h"

#include <time.h>

enum { CHECK_BURSTS_OVER_NS = 5000, RECHECK_AFTER_NS = 50000 };

static inline int64_t read_ns(clockid_t clock_id)
{
    struct timespec now;
    REAL(clock_gettime)(clock_id, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Returns for how long the process has been off the processor since the last check. */
static int64_t check_absence(struct stopwatch *watch)
{
    int64_t cpu_ns = read_ns(CLOCK_PROCESS_CPUTIME_ID);
    int64_t wall_ns = read_ns(CLOCK_MONOTONIC);
    int64_t absence = (wall_ns - watch->checked_ns) - (cpu_ns - watch->checked_cpu_ns);
    watch->checked_ns = wall_ns;
    watch->checked_cpu_ns = cpu_ns;
    return max_int64(absence, 0);
}

void stopwatch_start(struct stopwatch *watch)
{
    watch->started_ns = read_ns(CLOCK_MONOTONIC);
    if (UNLIKELY(watch->started_ns - watch->checked_ns > RECHECK_AFTER_NS)) {
        check_absence(watch);
        watch->started_ns = watch->checked_ns;
    }
}

double stopwatch_stop(struct stopwatch *watch)
{
    int64_t burst_ns = read_ns(CLOCK_MONOTONIC) - watch->started_ns;
    if (UNLIKELY(burst_ns > CHECK_BURSTS_OVER_NS))
        burst_ns = max_int64(burst_ns - check_absence(watch), 0);
    return 1e-9 * (double)burst_ns;
}
