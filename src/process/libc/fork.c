/* Fork handlers belong to one process. The child is an ordinary process, with real clocks. */
#include "base/vector.h"
#include "process/libc/libc.h"

#include <stdio_ext.h>
#include <unistd.h>

/* What pthread_atfork() calls in glibc. */
int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                      void *library);

enum fork_stage { BEFORE, IN_PARENT, IN_CHILD, STAGES };

struct fork_handlers {
    void (*at[STAGES])(void);
};

typedef VECTOR(struct fork_handlers) handler_list;

bool fork_made_this_process;

static void run_stage(enum fork_stage stage)
{
    handler_list *list = process_state_if_any(process_resident, STATE_FORK);
    for (size_t i = 0; list && i < list->count; i++) {
        void (*handler)(void) = list->items[stage == BEFORE ? list->count - 1 - i : i].at[stage];
        if (handler)
            handler();
    }
}

static void before_fork(void)
{
    run_stage(BEFORE);
    fflush(NULL); /* or the child would write other processes' buffers a second time */
}

static void in_parent(void)
{
    run_stage(IN_PARENT);
}

static void in_child(void)
{
    fork_made_this_process = true;
    for (int fd = STDOUT_FILENO; fd < STREAM_COUNT; fd++)
        __fpurge(streams.files[fd]); /* an unfinished line is the parent's to write */
    run_stage(IN_CHILD);
}

void fork_setup(void)
{
    REAL(__register_atfork)(before_fork, in_parent, in_child, NULL);
}

INTERPOSED int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                                 void *library)
{
    if (!process_resident)
        return REAL(__register_atfork)(prepare, parent, child, library);
    handler_list *list = PROCESS_STATE(STATE_FORK, handler_list);
    vector_push(list, (struct fork_handlers){{prepare, parent, child}});
    return 0;
}
