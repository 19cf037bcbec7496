/* Tells on a terminal how far a long run has come. The simulation does nothing for it: its clock is
 * read from outside. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <time.h>

struct progress {
    bool is_shown;
    double start, next; /* real seconds */
    pid_t simulation;   /* 0 until one has started */
    void *clock_pointer;
};

struct progress progress_start(bool is_wanted);
/* sigwaitinfo(), which prints lines when they are due, and learns from the handover's signal. */
int progress_await_signal(struct progress *progress, const sigset_t *signals, siginfo_t *info);
