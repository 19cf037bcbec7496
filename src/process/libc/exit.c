/* Exit handlers belong to one process, and exiting ends that process alone. */
#include "base/diag.h"
#include "base/vector.h"
#include "process/libc/libc.h"
#include "process/objects.h"
#include "process/roster.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* From the Itanium C++ ABI and glibc, which declare them in no C header. */
int __cxa_atexit(void (*function)(void *), void *argument, void *library);
int __cxa_at_quick_exit(void (*function)(void *), void *library);
int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library);
void __cxa_finalize(void *library);

struct handler {
    void (*function)(void *argument);
    void (*with_status)(int status, void *argument); /* instead, for on_exit() */
    void *argument;
};

typedef VECTOR(struct handler) handler_list;

struct exit_handlers {
    handler_list thread_local_objects, normal, quick;
};

static struct exit_handlers *own_handlers(void)
{
    return PROCESS_STATE(STATE_EXIT, struct exit_handlers);
}

static int add(handler_list *list, struct handler handler)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* threads construct statics too */
    pthread_mutex_lock(&lock);
    vector_push(list, handler);
    pthread_mutex_unlock(&lock);
    return 0;
}

static void run_newest_first(handler_list *list, int status)
{
    while (list->count > 0) {
        struct handler handler = vector_pop(list);
        if (handler.function)
            handler.function(handler.argument);
        else
            handler.with_status(status, handler.argument);
    }
}

void process_end_run(int status)
{
    process_resident = NULL;
    REAL(exit)(status);
    __builtin_unreachable();
}

static _Noreturn void exit_at_once(int status)
{
    if (!process_resident || roster_in_child())
        REAL(_exit)(status);
    process_resident->is_in_main = false;

    if (process_on_main_thread && !signals_handling())
        roster.services->exit(status);

    /* The main thread cannot be taken from where it is, so no other process can run again. */
    process_fail(status == 0 && roster.count > 1 ? EXIT_RUN_FAILED : status,
                 "exited from a thread or a signal handler");
}

void exit_process(int status)
{
    struct exit_handlers *handlers = process_state_if_any(process_resident, STATE_EXIT);
    if (handlers) {
        run_newest_first(&handlers->thread_local_objects, status);
        run_newest_first(&handlers->normal, status);
    }
    process_resident->is_in_main = false;
    objects_destruct();
    fflush(NULL); /* an unfinished line on a shared stream waits for the end of the run */
    exit_at_once(status);
}

/* The C library calls its own exit() from err() and error(). This handler, the first that it
 * runs, turns that into the exit of one process. */
static void catch_real_exit(int status, void *unused)
{
    (void)unused;
    if (!process_resident)
        return;
    exit_setup();
    exit_process(status);
}

void exit_setup(void)
{
    REAL(on_exit)(catch_real_exit, NULL);
}

INTERPOSED void exit(int status)
{
    if (!process_resident)
        process_end_run(status);
    exit_process(status);
}

INTERPOSED void _exit(int status)
{
    exit_at_once(status);
}

INTERPOSED void _Exit(int status)
{
    exit_at_once(status);
}

INTERPOSED void quick_exit(int status)
{
    if (!process_resident)
        REAL(quick_exit)(status);
    run_newest_first(&own_handlers()->quick, status);
    exit_at_once(status);
}

INTERPOSED int __cxa_atexit(void (*function)(void *), void *argument, void *library)
{
    if (!process_resident)
        return REAL(__cxa_atexit)(function, argument, library);
    return add(&own_handlers()->normal, (struct handler){function, .argument = argument});
}

INTERPOSED int on_exit(void (*func)(int, void *), void *arg)
{
    if (!process_resident)
        return REAL(on_exit)(func, arg);
    return add(&own_handlers()->normal, (struct handler){.with_status = func, .argument = arg});
}

INTERPOSED int __cxa_at_quick_exit(void (*function)(void *), void *library)
{
    if (!process_resident)
        return REAL(__cxa_at_quick_exit)(function, library);
    return add(&own_handlers()->quick, (struct handler){.function = function});
}

INTERPOSED int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library)
{
    if (!process_resident || !process_on_main_thread)
        return REAL(__cxa_thread_atexit_impl)(function, argument, library);
    return add(&own_handlers()->thread_local_objects,
               (struct handler){function, .argument = argument});
}

/* A library is never unloaded, so its destructors get here only after every handler has run. */
INTERPOSED void __cxa_finalize(void *library)
{
    if (!process_resident)
        REAL(__cxa_finalize)(library);
}
