/* Signal handlers belong to one process. The real handler is always ours: it runs the resident
 * process's, or else ends the run without losing what has been printed. */
#include "base/vector.h"
#include "process/activity.h"
#include "process/libc/fatal_signals.h"
#include "process/libc/libc.h"
#include "process/roster.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { HANDLER_STACK_BYTES = 1 << 20 };

struct disposition {
    int signal;
    struct sigaction action;
};

typedef VECTOR(struct disposition) disposition_list;

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
static const int interruptions[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                    SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
static const int harmless[] = {SIGCHLD, SIGCONT, SIGURG, SIGWINCH, SIGTSTP, SIGTTIN, SIGTTOU};

static struct sigaction inherited[NSIG];
static bool is_caught[NSIG];
static char *handler_stack;

/* The real timers ring whichever process is resident. The last to have set a handler for them is
 * taken for their owner, and gets at its next turn what another cannot take. */
static struct process *timer_owner;
static volatile sig_atomic_t owed_signal, is_swapping;

static bool is_of_timer(int signal)
{
    return signal == SIGALRM || signal == SIGVTALRM;
}

void signals_leave(const struct process *process)
{
    is_swapping = process->has_ambient_state;
}

void signals_enter(const struct process *process)
{
    is_swapping = false;
    int signal = process == timer_owner ? owed_signal : 0;
    if (signal && !fatal_signal_is_pending()) {
        owed_signal = 0;
        raise(signal);
    }
}

static bool is_among(int signal, const int *signals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (signals[i] == signal)
            return true;
    return false;
}

bool signal_is_crash(int signal)
{
    return is_among(signal, crashes, LENGTH(crashes));
}

bool signals_stack_holds(const void *address)
{
    return (uintptr_t)address - (uintptr_t)handler_stack < HANDLER_STACK_BYTES;
}

/* The stack tells, even after a handler has left by siglongjmp(). */
bool signals_handling(void)
{
    return signals_stack_holds(__builtin_frame_address(0));
}

static struct sigaction *own_action(int signal)
{
    disposition_list *list = process_state_if_any(process_resident, STATE_SIGNALS);
    for (size_t i = 0; list && i < list->count; i++)
        if (list->items[i].signal == signal)
            return &list->items[i].action;
    return NULL;
}

static void dispatch(int signal, siginfo_t *info, void *context)
{
    if (activity_takes_signal(signal, info, context))
        return;
    if (is_of_timer(signal) && timer_owner && info->si_code == SI_KERNEL &&
        (is_swapping || !own_action(signal))) {
        owed_signal = signal;
        return;
    }
    bool is_crash = signal_is_crash(signal);
    bool would_recur = is_crash && info->si_code > 0;
    struct sigaction *own = fatal_signal_is_pending() && !is_crash ? NULL : own_action(signal);
    struct sigaction action = own ? *own : inherited[signal];
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        if (would_recur ||
            (action.sa_handler == SIG_DFL && !is_among(signal, harmless, LENGTH(harmless))))
            fatal_signal_handle(info, context, is_crash);
        return;
    }
    if (would_recur)
        fatal_signal_note_fault(info, context);
    if (own && (action.sa_flags & SA_RESETHAND))
        *own = (struct sigaction){.sa_handler = SIG_DFL};
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(signal, info, context);
    else
        action.sa_handler(signal);
}

static int catch_signal(int signal, struct sigaction like)
{
    like.sa_sigaction = dispatch;
    like.sa_flags = (int)((like.sa_flags & ~SA_RESETHAND) | SA_SIGINFO | SA_ONSTACK);
    int result = REAL(sigaction)(signal, &like, is_caught[signal] ? NULL : &inherited[signal]);
    is_caught[signal] |= result == 0;
    return result;
}

void signals_setup(void)
{
    handler_stack = memory_map(HANDLER_STACK_BYTES, PAGES_SPARSE);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = HANDLER_STACK_BYTES}, NULL);
    for (size_t i = 0; i < LENGTH(crashes); i++)
        catch_signal(crashes[i], (struct sigaction){0});
    for (size_t i = 0; i < LENGTH(interruptions); i++) {
        struct sigaction
            action; /* one that is ignored, as under nohup, stays so for children too */
        if (REAL(sigaction)(interruptions[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            catch_signal(interruptions[i], (struct sigaction){.sa_flags = SA_RESTART});
    }
}

INTERPOSED int sigaction(int sig, const struct sigaction *act, struct sigaction *oact)
{
    if (!process_resident || sig < 1 || sig >= NSIG || (!act && !is_caught[sig]) ||
        roster_in_child())
        return REAL(sigaction)(sig, act, oact);
    if (act && catch_signal(sig, *act) != 0)
        return -1;
    struct sigaction *own = own_action(sig);
    struct sigaction previous = own ? *own : inherited[sig];
    if (act && own) {
        *own = *act;
    } else if (act) {
        disposition_list *list = PROCESS_STATE(STATE_SIGNALS, disposition_list);
        vector_push(list, (struct disposition){sig, *act});
    }
    if (act && is_of_timer(sig) && act->sa_handler != SIG_DFL && roster.count > 1) {
        timer_owner = process_resident;
        timer_owner->has_ambient_state = true;
    }
    if (oact)
        *oact = previous;
    return 0;
}

static sighandler_t set_handler(int signal, sighandler_t handler, unsigned flags)
{
    struct sigaction previous;
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags};
    return sigaction(signal, &action, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

INTERPOSED sighandler_t signal(int sig, sighandler_t handler)
{
    return process_resident ? set_handler(sig, handler, SA_RESTART) : REAL(signal)(sig, handler);
}

/* What signal() becomes in a program that asks for strict ISO C. */
INTERPOSED sighandler_t __sysv_signal(int sig, sighandler_t handler)
{
    return set_handler(sig, handler, SA_RESETHAND | SA_NODEFER);
}

/* All handlers run on our stack, since a process's own could be swapped out. */
INTERPOSED int sigaltstack(const stack_t *ss, stack_t *oss)
{
    return REAL(sigaltstack)(process_resident && process_on_main_thread ? NULL : ss, oss);
}
