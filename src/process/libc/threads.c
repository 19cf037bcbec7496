/* Counts the threads that a process starts. One that outlived a swap would silently work on another
 * process's globals, so that ends the run. */
#include "base/diag.h"
#include "base/text.h"
#include "process/libc/libc.h"
#include "process/roster.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/single_threaded.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

atomic_int threads_running;

struct thread_start {
    void *(*posix_body)(void *argument);
    int (*c11_body)(void *argument); /* instead */
    void *argument;
};

static void count_out(void *unused)
{
    (void)unused;
    atomic_fetch_sub(&threads_running, 1);
}

static void *run_thread(void *subject)
{
    struct thread_start start = *(struct thread_start *)subject;
    memory_free(subject);
    void *volatile result = NULL;
    pthread_cleanup_push(count_out, NULL);
    if (start.posix_body)
        result = start.posix_body(start.argument);
    else /* as glibc's thrd_join() expects it */
        result = (void *)(intptr_t)start.c11_body(start.argument);
    pthread_cleanup_pop(true);
    return result;
}

static int start_thread(pthread_t *thread, const pthread_attr_t *attributes,
                        struct thread_start start)
{
    struct thread_start *copy = memory_duplicate(&start, sizeof start);
    /* The C library clears this only for its very first thread, and each process may have a
     * copy. */
    __libc_single_threaded = false;
    atomic_fetch_add(&threads_running, 1);
    int error = REAL(pthread_create)(thread, attributes, run_thread, copy);
    if (error) {
        count_out(NULL);
        memory_free(copy);
    }
    return error;
}

INTERPOSED int pthread_create(pthread_t *newthread, const pthread_attr_t *attr,
                              void *(*start_routine)(void *), void *arg)
{
    if (!process_resident)
        return REAL(pthread_create)(newthread, attr, start_routine, arg);
    return start_thread(newthread, attr, (struct thread_start){start_routine, NULL, arg});
}

INTERPOSED int thrd_create(thrd_t *thr, thrd_start_t func, void *arg)
{
    if (!process_resident)
        return REAL(thrd_create)(thr, func, arg);
    return start_thread(thr, NULL, (struct thread_start){NULL, func, arg}) ? thrd_error
                                                                           : thrd_success;
}

static void pause_briefly(void)
{
    REAL(nanosleep)(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

void threads_require_none(void)
{
    /* A detached thread may have handed over its result, and be on its way out. */
    enum { PATIENCE_MS = 500 };
    for (int waited = 0; waited < PATIENCE_MS && threads_alive(); waited++)
        pause_briefly();
    if (!threads_alive())
        return;
    process_fail(EXIT_RUN_FAILED,
                 "still has a thread running when another rank must run\n"
                 "  hint: join each thread before the next MPI call; OpenMP needs no change");
}

/* A process lasts until its last thread ends. */
INTERPOSED void pthread_exit(void *retval)
{
    if (!process_resident || !process_on_main_thread)
        REAL(pthread_exit)(retval);
    while (threads_alive())
        pause_briefly();
    exit_process(0);
}

INTERPOSED void thrd_exit(int res)
{
    pthread_exit((void *)(intptr_t)res);
}
