/* Runs numbered jobs in child processes, several at a time. On a terminal, a line of standard error
 * tells how far they are. No child outlives the command. */
#pragma once

#include "base/util.h"

struct job_end {
    int status; /* as a shell gives it: 128 + N after signal N */
    bool has_timed_out;
    double seconds; /* real ones */
};

struct pool {
    size_t jobs;
    int width;         /* how many at a time; 0 for one on each core that we may use */
    double time_limit; /* of a job, in seconds; 0 for none */
    void *context;
    /* In the child. Returns its exit status, or runs another program. */
    int (*work)(void *context, size_t job);
    /* In the parent, and free to print. Returning false stops the pool. */
    bool (*finish)(void *context, size_t job, struct job_end end);
    /* In the parent, about once a second. May be null. */
    void (*tick)(void *context);
};

/* Returns 0, or the signal that interrupted it. The jobs then under way are ended without a call of
 * `finish`. */
int pool_run(const struct pool *pool);

/* Sleeps. Returns 0, or the signal that interrupted it. */
int pool_pause(double seconds);

/* Ends the command as that signal would have: a shell stops its loop only then. */
_Noreturn void pool_die_of(int signal);
