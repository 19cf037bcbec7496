/* Makes the one loaded program into many processes: one copy of the code, and for each process its
 * own globals, thread-local data and C library state.
 *
 * One process at a time is resident: its data sit at the program's addresses. Program code runs
 * only for the resident. The simulator may run for any rank without a swap, provided that it
 * reaches the program's memory through process_locate(). */
#pragma once

#include "base/util.h"

/* All zeros, but for `index`, until it first runs. */
struct process {
    char *saved_data; /* its small segments while it is not resident */
    uint32_t saved_bytes;
    int index;
    int saved_errno;
    bool has_ambient_state; /* some of its C library state must be put in place by a swap */
    bool is_in_main;        /* its constructors have run, and its destructors have not */
    void **state;           /* see libc/interpose.h */
};

struct fatal_signal {
    int number, code;    /* si_signo and si_code */
    const void *address; /* of a fault */
    void *context;       /* of what it has interrupted; null if the simulation has stopped itself */
    bool is_from_outside; /* an interruption, which is no rank's doing */
};

/* What the simulation does for the resident process. Without `may_switch`, no other may run. */
struct process_services {
    double (*read_clock)(bool may_switch);
    void (*pass_time)(double seconds, bool may_switch);
    /* Never returns. The exit handlers have run. */
    void (*exit)(int status);
    /* As snprintf(). */
    int (*host_name)(char *name, size_t room);
    /* Write "rank 3 ... <what>" to standard error. A signal may strike while the simulator works
     * for some other process than the resident, and its report flushes the output itself. */
    void (*report)(struct process *process, const char *what);
    void (*report_signal)(const struct fatal_signal *signal);
    /* From a signal handler: has the simulation stop at its next switch, and then call
     * process_interruption(). Returns whether the resident is outside any MPI call. */
    bool (*stop_soon)(void);
    /* The last step of every run, after its report. Returns the status to exit with. */
    int (*finish)(int status);
    /* Its work is now that of so many threads; 0 is the default number. */
    void (*set_team)(int threads);
};

struct program {
    int (*main)(int argc, char **argv, char **environment);
    int argc;
    char **argv;
    bool may_have_images; /* no tool was asked for, which would not know of them: see images.h */
};

/* Null outside a simulation. */
extern struct process *process_resident;
/* False in the threads that a process starts. */
extern _Thread_local bool process_on_main_thread;

/* Call once, before any constructor of the program has run: see objects_hold_constructors().
 * `count` includes the processes that may start later. They and the services stay the caller's, and
 * must last. */
void process_setup(const struct program *program, struct process *first, size_t stride, int count,
                   const struct process_services *services);

/* Runs the resident process's constructors, main() and exit handlers, then services->exit(). */
_Noreturn void process_run(const struct program *program);

void process_swap_in(struct process *process);

static inline void process_make_resident(struct process *process)
{
    if (process_resident != process)
        process_swap_in(process);
}

/* False when a thread or a signal handler of the resident process is running. */
bool process_may_switch(void);
/* services->read_clock(), from any of its threads. */
double process_read_clock(void);

/* A digest of the resident's small segments, and of some other bytes. */
uint64_t process_digest(const void *others, size_t bytes);

/* Whether each process has its own copy of any of these bytes. */
bool process_is_private(const void *address, size_t bytes);

void *process_locate_saved(struct process *process, const void *address, size_t bytes);

/* Where these bytes of a process are now; valid until the next swap. A null process is the
 * simulator itself. Returns null if they straddle the edge of a swapped-out segment, which one
 * object of the program never does. */
static inline void *process_locate(struct process *process, const void *address, size_t bytes)
{
    if (!process || process == process_resident)
        return (void *)address;
    return process_locate_saved(process, address, bytes);
}

/* Writes out all that any process has printed and is still buffered. No process may run afterwards.
 * False if standard output has refused some. */
bool process_flush_all(void);
/* Ends the run: flushes, then reports `what` of the resident process. */
_Noreturn void process_fail(int status, const char *what);
/* Ends the real process, without any of the program's exit handlers. */
_Noreturn void process_end_run(int status);

bool signal_is_crash(int signal);
const char *signal_name(int signal);
/* The signal for which services->stop_soon() was called, or 0. */
int process_interruption(void);
/* Ends the run for a signal: reports, finishes, and dies of it. */
_Noreturn void process_die(const struct fatal_signal *signal);
