#include "pool.h"

#include "base/diag.h"
#include "base/vector.h"
#include "shared/real_time.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS_TO_OBEY = 5, LOOKS_PER_SECOND = 5 };

struct child {
    pid_t id;
    size_t job;
    double start;
    double asked_to_end; /* a date, or 0 */
};

struct running {
    const struct pool *pool;
    VECTOR(struct child) children;
    size_t started, finished;
    double start, last_tick;
    sigset_t watched, former_mask;
    int interruption;
    bool is_stopping, shows_progress;
};

static void watch_signals(struct running *running)
{
    static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&running->watched);
    sigaddset(&running->watched, SIGCHLD);
    signal(SIGCHLD, SIG_DFL); /* if it was left ignored, the statuses would be lost */
    for (size_t i = 0; i < LENGTH(interruptions); i++) {
        struct sigaction action;
        sigaction(interruptions[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) /* as nohup leaves it */
            sigaddset(&running->watched, interruptions[i]);
    }
    sigprocmask(SIG_BLOCK, &running->watched, &running->former_mask);
}

static void start_child(struct running *running)
{
    fflush(NULL);
    pid_t id = fork();
    if (id < 0)
        panic("cannot start a process: %s", strerror(errno));
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &running->former_mask, NULL);
        int status = running->pool->work(running->pool->context, running->started);
        fflush(NULL);
        _exit(status);
    }
    vector_push(&running->children, (struct child){id, running->started, real_seconds()});
    running->started++;
}

static void erase_progress(const struct running *running)
{
    if (running->shows_progress)
        fputs("\r\033[K", stderr);
}

static void show_progress(const struct running *running)
{
    if (!running->shows_progress)
        return;
    double elapsed = real_seconds() - running->start;
    size_t left = running->pool->jobs - running->finished;
    erase_progress(running);
    fprintf(stderr, "%zu running, %zu waiting; %.0f s so far", running->children.count,
            left - running->children.count, elapsed);
    if (running->finished > 0)
        fprintf(stderr, ", about %.0f s to go", elapsed * (double)left / (double)running->finished);
}

static void await_signal(struct running *running, double seconds)
{
    int signal = await_signal_within(&running->watched, NULL, seconds);
    if (signal > 0 && signal != SIGCHLD) {
        running->interruption = signal;
        running->is_stopping = true;
    }
}

/* The terminal signals the children too, and one that ends of that has not failed. */
static void notice_interruption(struct running *running)
{
    sigdelset(&running->watched, SIGCHLD);
    await_signal(running, 0);
    sigaddset(&running->watched, SIGCHLD);
}

/* False if it has ended. */
static bool look_after(struct running *running, struct child *child)
{
    const struct pool *pool = running->pool;
    double now = real_seconds();
    int status = 0;
    if (waitpid(child->id, &status, WNOHANG) != 0) {
        struct job_end end = {WIFEXITED(status) ? WEXITSTATUS(status)
                                                : EXIT_SIGNAL_BASE + WTERMSIG(status),
                              child->asked_to_end > 0, now - child->start};
        running->finished++;
        notice_interruption(running);
        erase_progress(running);
        running->is_stopping =
            running->is_stopping || !pool->finish(pool->context, child->job, end);
        return false;
    }
    bool is_late = pool->time_limit > 0 && now - child->start > pool->time_limit;
    if (child->asked_to_end > 0 && now - child->asked_to_end > SECONDS_TO_OBEY) {
        kill(child->id, SIGKILL);
    } else if (child->asked_to_end == 0 && (is_late || running->is_stopping)) {
        kill(child->id, SIGTERM);
        child->asked_to_end = now;
    }
    return true;
}

static size_t width_of(const struct pool *pool)
{
    cpu_set_t cores;
    if (pool->width > 0)
        return (size_t)pool->width;
    return (size_t)(sched_getaffinity(0, sizeof cores, &cores) == 0
                        ? CPU_COUNT(&cores)
                        : sysconf(_SC_NPROCESSORS_ONLN));
}

int pool_run(const struct pool *pool)
{
    struct running running = {pool, .start = real_seconds(),
                              .shows_progress = isatty(STDERR_FILENO)};
    size_t width = width_of(pool);
    watch_signals(&running);
    for (;;) {
        while (!running.is_stopping && running.started < pool->jobs &&
               running.children.count < width)
            start_child(&running);
        if (running.children.count == 0)
            break;
        show_progress(&running);
        await_signal(&running, 1.0 / LOOKS_PER_SECOND);
        for (size_t i = running.children.count; i-- > 0;)
            if (!look_after(&running, &running.children.items[i]))
                running.children.items[i] = vector_pop(&running.children);
        if (pool->tick && real_seconds() - running.last_tick >= 1) {
            erase_progress(&running);
            pool->tick(pool->context);
            running.last_tick = real_seconds();
        }
    }
    vector_free(&running.children);
    sigprocmask(SIG_SETMASK, &running.former_mask, NULL);
    return running.interruption;
}

int pool_pause(double seconds)
{
    struct running running = {0};
    watch_signals(&running);
    await_signal(&running, seconds);
    sigprocmask(SIG_SETMASK, &running.former_mask, NULL);
    return running.interruption;
}

void pool_die_of(int signal)
{
    fflush(NULL);
    raise(signal);
    _exit(EXIT_SIGNAL_BASE + signal);
}
