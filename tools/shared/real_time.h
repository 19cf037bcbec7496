/* The real clock, for the commands that wait for other processes. */
#pragma once

#include <signal.h>

/* From an arbitrary origin. It never goes back. */
double real_seconds(void);
/* As sigtimedwait(). */
int await_signal_within(const sigset_t *signals, siginfo_t *info, double seconds);
