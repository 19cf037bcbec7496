/* Measures bursts of real computation, leaving out the time for which the real process was not
 * running: the machine's other work, and waits for a disk or a terminal.
 *
 * The processor clock would tell that directly, but reading it is a system call. Short bursts are
 * therefore timed on the wall clock, and the processor clock is read only when enough time has gone
 * by to hide an absence. All zeros is ready for use. */
#pragma once

#include <stdint.h>

struct stopwatch {
    int64_t started_ns;
    int64_t checked_ns, checked_cpu_ns; /* both clocks, when the processor's was last read */
};

void stopwatch_start(struct stopwatch *watch);
/* Seconds of computation since the start. */
double stopwatch_stop(struct stopwatch *watch);
