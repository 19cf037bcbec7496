#include "process/libc/fatal_signals.h"

#include "base/diag.h"
#include "process/libc/clocks.h"
#include "process/libc/libc.h"
#include "process/objects.h"
#include "process/roster.h"

#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    RETRY_NS = 2000000,
    MAX_RETRIES = 100, /* the program is then taken to wait in a system call, which is safe too */
    /* One Ctrl-C or one `timeout` may reach us twice, directly and through smpirun. */
    ECHO_SECONDS = 1,
};

static volatile sig_atomic_t interruption, is_ending, crash;
static struct fatal_signal handled_fault;
static greg_t handled_instruction;

int process_interruption(void)
{
    return interruption;
}

bool fatal_signal_is_pending(void)
{
    return interruption || is_ending;
}

void signals_note_ending(void)
{
    is_ending = true;
}

const char *signal_name(int signal)
{
    return sigdescr_np(signal) ? sigdescr_np(signal) : "real-time";
}

static void unblock(int signal)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    REAL(sigprocmask)(SIG_UNBLOCK, &only, NULL);
}

static _Noreturn void die_of(int signal)
{
    REAL(sigaction)(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    unblock(signal);
    raise(signal);
    REAL(_exit)(EXIT_SIGNAL_BASE + signal); /* the first process of a container outlives that */
    __builtin_unreachable();
}

void process_die(const struct fatal_signal *signal)
{
    is_ending = true;
    crash = signal->is_from_outside ? 0 : signal->number;
    unblock(signal->number);
    if (process_resident)
        streams_flush_own();
    roster.services->report_signal(signal);
    roster.services->finish(EXIT_SIGNAL_BASE + signal->number);
    die_of(signal->number);
}

/* Returns false for an interruption that insists. */
static bool note_interruption(const siginfo_t *info)
{
    static struct timespec first;
    struct timespec now;
    REAL(clock_gettime)(CLOCK_MONOTONIC, &now);
    if (!interruption) {
        interruption = info->si_signo;
        first = now;
    }
    return info->si_code == SI_TIMER || seconds_of(&now) - seconds_of(&first) < ECHO_SECONDS;
}

/* False if it has been tried long enough. */
static bool retry_soon(void)
{
    static int retries;
    static int timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = interruption};
    if (retries++ == 0 && syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer) != 0)
        return false;
    return retries < MAX_RETRIES &&
           syscall(SYS_timer_settime, timer, 0, &(struct itimerspec){.it_value.tv_nsec = RETRY_NS},
                   NULL) == 0;
}

static void interrupt(const siginfo_t *info, ucontext_t *context)
{
    if (!note_interruption(info))
        die_of(info->si_signo);
    if (is_ending)
        return;
    bool is_outside_mpi = roster.services->stop_soon();
    const void *instruction = (const void *)context->uc_mcontext.gregs[REG_RIP];
    if ((process_on_main_thread && is_outside_mpi && objects_are_private_at(instruction)) ||
        !retry_soon())
        process_die(
            &(struct fatal_signal){interruption, .context = context, .is_from_outside = true});
}

static struct fatal_signal fatal_signal_of(const siginfo_t *info, void *context)
{
    return (struct fatal_signal){info->si_signo, info->si_code, info->si_addr, context};
}

void fatal_signal_note_fault(const siginfo_t *info, void *context)
{
    handled_fault = fatal_signal_of(info, context);
    handled_instruction = ((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

/* A signal that a handler raises comes inside that handler, or just after it has returned. */
static struct fatal_signal original_of(const siginfo_t *info, ucontext_t *context)
{
    const greg_t *registers = context->uc_mcontext.gregs;
    bool may_be_echo = handled_fault.number == info->si_signo && info->si_code <= 0;
    if (may_be_echo && registers[REG_RIP] == handled_instruction)
        handled_fault.context = context;
    else if (!may_be_echo || !signals_stack_holds((const void *)registers[REG_RSP]))
        return fatal_signal_of(info, context);
    return handled_fault;
}

void fatal_signal_handle(const siginfo_t *info, void *context, bool is_crash)
{
    bool is_own_doing = is_crash || ((info->si_code == SI_USER || info->si_code == SI_TKILL) &&
                                     info->si_pid == roster.real_pid);
    if (roster_in_child())
        die_of(info->si_signo);
    if (!is_own_doing) {
        interrupt(info, context);
        return;
    }
    if (crash && is_crash) {
        static const char text[] =
            "  The rest cannot be told: the program has damaged its memory.\n"
            "  hint: smpicc -fsanitize=address finds where\n";
        (void)!write(STDERR_FILENO, text, sizeof text - 1);
    }
    if (is_ending || !process_resident)
        die_of(crash ? crash : info->si_signo);
    struct fatal_signal signal = original_of(info, context);
    process_die(&signal);
}
