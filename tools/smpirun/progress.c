#include "progress.h"

#include "base/handover.h"
#include "shared/real_time.h"

#include <stdio.h>
#include <sys/uio.h>
#include <unistd.h>

/* Whole lines, since one that is rewritten in place would tangle with the program's output. */
enum { FIRST_SECONDS = 4, LONGEST_SECONDS = 60 };

struct progress progress_start(bool is_wanted)
{
    return (struct progress){is_wanted && isatty(STDERR_FILENO), real_seconds(), FIRST_SECONDS};
}

static bool peek(pid_t process, void *address, void *value, size_t bytes)
{
    return address && process_vm_readv(process, &(struct iovec){value, bytes}, 1,
                                       &(struct iovec){address, bytes}, 1, 0) == (ssize_t)bytes;
}

static void print_line(const struct progress *progress, double elapsed)
{
    void *clock = NULL;
    double date = 0;
    if (tcgetpgrp(STDERR_FILENO) == getpgrp() && /* not from the background */
        peek(progress->simulation, progress->clock_pointer, &clock, sizeof clock) &&
        peek(progress->simulation, clock, &date, sizeof date))
        fprintf(stderr, "smpirun: after %.0f s, the simulation is at %.6g s\n", elapsed, date);
}

int progress_await_signal(struct progress *progress, const sigset_t *signals, siginfo_t *info)
{
    double elapsed = real_seconds() - progress->start;
    if (progress->is_shown && elapsed >= progress->next) {
        print_line(progress, elapsed);
        progress->next = elapsed + min_double(elapsed, LONGEST_SECONDS);
    }
    int signal = progress->is_shown ? await_signal_within(signals, info, progress->next - elapsed)
                                    : sigwaitinfo(signals, info);
    if (signal == HANDOVER_SIGNAL && info->si_code == SI_QUEUE) {
        progress->simulation = info->si_pid;
        progress->clock_pointer = info->si_value.sival_ptr;
    }
    return signal;
}
