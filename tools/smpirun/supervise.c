#include "supervise.h"

#include "base/handover.h"
#include "binary.h"
#include "progress.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const int watched_signals[] = {SIGCHLD, HANDOVER_SIGNAL, SIGINT,  SIGTERM,
                                      SIGHUP,  SIGQUIT,         SIGUSR1, SIGUSR2};

static _Noreturn void become(char **command, const sigset_t *mask)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    /* As with SimGrid, a program in the working directory needs no "./". */
    if (!strchr(command[0], '/'))
        execv(command[0], command);
    execvp(command[0], command);
    int error = errno;
    fprintf(stderr, "smpirun: error: cannot run %s: %s\n", command[0], strerror(error));
    _exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE);
}

/* Returns its wait status. */
static int wait_for(pid_t child, const sigset_t *watched, struct progress progress,
                    bool *has_simulated)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info;
        int signal = progress_await_signal(&progress, watched, &info);
        *has_simulated |= signal == HANDOVER_SIGNAL;
        /* The terminal's signals have reached the child too. */
        if (signal > 0 && signal != SIGCHLD && signal != HANDOVER_SIGNAL &&
            info.si_code != SI_KERNEL)
            kill(child, signal);
    }
    sigset_t pending;
    sigpending(&pending);
    *has_simulated |= sigismember(&pending, HANDOVER_SIGNAL) == 1;
    return status;
}

static int status_after_signal(int signal, const sigset_t *mask, struct diag *diag)
{
    if (signal == SIGKILL) {
        diag_error(diag, COMMAND_LINE, "the program was killed");
        diag_hint(diag, "the system does that when memory runs out");
    } else if (signal == SIGINT) { /* a shell stops its loop only for a command that dies of it */
        sigprocmask(SIG_SETMASK, mask, NULL);
        raise(signal);
    }
    return EXIT_SIGNAL_BASE + signal;
}

int supervise(char **command, const struct launch *launch, struct diag *diag)
{
    sigset_t watched;
    sigset_t mask;
    sigemptyset(&watched);
    for (size_t i = 0; i < LENGTH(watched_signals); i++)
        sigaddset(&watched, watched_signals[i]);
    signal(SIGCHLD, SIG_DFL); /* if it was left ignored, the child's status would be lost */
    sigprocmask(SIG_BLOCK, &watched, &mask);
    pid_t child = fork();
    if (child == 0)
        become(command, &mask);
    if (child < 0) {
        diag_error(diag, COMMAND_LINE, "cannot start %s: %s", command[0], strerror(errno));
        return EXIT_CANNOT_EXECUTE;
    }

    bool has_simulated = false;
    bool shows_progress = launch->config.show_summary && !launch->wrapper;
    int status = wait_for(child, &watched, progress_start(shows_progress), &has_simulated);
    if (WIFSIGNALED(status))
        return status_after_signal(WTERMSIG(status), &mask, diag);
    status = WEXITSTATUS(status);
    if (!has_simulated && status == EXIT_NOT_FOUND &&
        binary_explain_no_start(&launch->program, diag))
        return EXIT_BAD_INPUT;
    if (has_simulated || status == EXIT_NOT_FOUND || status == EXIT_CANNOT_EXECUTE)
        return status;
    diag_error(diag, COMMAND_LINE, "%s %s: nothing was simulated", command[0],
               launch->wrapper ? "has ended" : "ran once, as an ordinary program");
    if (!launch->wrapper)
        diag_hint(diag,
                  "link the executable itself with smpicc or with MPICH, and without -static");
    return status ? status : EXIT_BAD_INPUT;
}
