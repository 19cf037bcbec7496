#include "process/process.h"

#include "base/checkers.h"
#include "base/diag.h"
#include "base/text.h"
#include "process/images.h"
#include "process/libc/libc.h"
#include "process/objects.h"
#include "process/roster.h"
#include "process/segments.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

struct roster roster;
struct process *process_resident;
_Thread_local bool process_on_main_thread;

/* For debuggers. */
INTERPOSED int maquette_rank;

/* errno is reached through a call, which every swap would make twice. */
static int *main_thread_errno;

static bool is_under_memcheck;

bool roster_in_child(void)
{
    return REAL(getpid)() != roster.real_pid;
}

/* All the processes share one table of descriptors. */
static void allow_many_open_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void fail_for_memory(const char *what)
{
    if (process_resident)
        process_fail(EXIT_RUN_FAILED, what);
}

void process_setup(const struct program *program, struct process *first, size_t stride, int count,
                   const struct process_services *services)
{
    roster = (struct roster){*program, services, (char *)first, stride, count, getpid()};
    process_on_main_thread = true;
    main_thread_errno = &errno;
    is_under_memcheck = checker_is_memcheck();
    memory_on_exhaustion(fail_for_memory);
    allow_many_open_files();
    streams_setup();
    ambient_setup();
    signals_setup();
    exit_setup();
    fork_setup();
    tzset(); /* sets `timezone` and `tzname` only once, and each process may have a copy */
    objects_privatise();
}

/* The pointers and their strings, in one block that is never freed. */
static char **copy_arguments(const struct program *program)
{
    size_t table_bytes = ((size_t)program->argc + 1) * sizeof(char *);
    size_t bytes = table_bytes;
    for (int i = 0; i < program->argc; i++)
        bytes += strlen(program->argv[i]) + 1;
    char **argv = memory_allocate(bytes);
    char *text = (char *)argv + table_bytes;
    for (int i = 0; i < program->argc; i++) {
        argv[i] = text;
        text = stpcpy(text, program->argv[i]) + 1;
    }
    argv[program->argc] = NULL;
    return argv;
}

/* A new context has the rounding mode and the traps of the one that made it. fesetenv() would need
 * libm. */
static void reset_floating_point(void)
{
    enum { DEFAULT_MXCSR = 0x1f80 };
    __builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
    __asm__ volatile("fninit");
}

void process_run(const struct program *program)
{
    reset_floating_point();
    char **argv = copy_arguments(program);
    objects_construct(program->argc, argv);
    process_resident->is_in_main = true;
    __typeof__(program->main) own_main = image_from_original(program->main);
    errno = 0;
    exit_process(own_main(program->argc, argv, environ));
}

RARELY_CALLED void process_own_up_to_errors(void)
{
    static size_t known;
    size_t errors = checker_error_count() - known;
    if (errors > 0 && process_resident)
        dprintf(STDERR_FILENO, "smpirun: notice: rank %d has made %zu of Valgrind's errors\n",
                process_resident->index, errors);
    known += errors;
}

void process_swap_in(struct process *process)
{
    struct process *previous = process_resident;
    if (LIKELY(previous)) {
        previous->saved_errno = *main_thread_errno;
        if (UNLIKELY(is_under_memcheck))
            process_own_up_to_errors();
        if (UNLIKELY(threads_alive()))
            threads_require_none();
        if (UNLIKELY(previous->has_ambient_state || streams_need_leaving())) {
            signals_leave(previous);
            streams_leave(previous);
        }
    }
    segments_swap(previous, process);
    process_resident = process;
    maquette_rank = process->index;
    streams_choose_input(process);
    if (UNLIKELY(process->has_ambient_state || (previous && previous->has_ambient_state))) {
        streams_enter(process);
        ambient_enter(process);
        signals_enter(process);
    }
    *main_thread_errno = process->saved_errno;
}

bool process_may_switch(void)
{
    return process_on_main_thread && !threads_alive() && !signals_handling();
}

void *process_state_of(struct process *process, enum state_kind kind, size_t bytes)
{
    if (!process->state)
        process->state = memory_zeroed(STATE_KINDS, sizeof *process->state);
    if (!process->state[kind])
        process->state[kind] = memory_zeroed(1, bytes);
    return process->state[kind];
}
