/* When a run ends early, its processes never reach the exit that would empty their buffers. */
#include "process/libc/libc.h"
#include "process/roster.h"

#include <unistd.h>

/* C++ streams that are not synchronised with those of C have their buffers in each process. */
static void flush_cxx_streams(void)
{
    void *(*flush_ostream)(void *) = (void *(*)(void *))dlsym(RTLD_DEFAULT, "_ZNSo5flushEv");
    void **ostreams[] = {dlsym(RTLD_DEFAULT, "_ZSt4cout"), dlsym(RTLD_DEFAULT, "_ZSt4clog")};
    for (int index = 0; flush_ostream && index < roster.count; index++) {
        struct process *process = roster_process(index);
        if (!process->is_in_main)
            continue;
        process_make_resident(process);
        for (size_t i = 0; i < LENGTH(ostreams); i++)
            if (ostreams[i] && *ostreams[i]) /* constructed, since it has a virtual table */
                flush_ostream(ostreams[i]);
    }
}

bool process_flush_all(void)
{
    signals_note_ending();
    process_own_up_to_errors();
    atomic_store(&threads_running,
                 0); /* what they do no longer matters, and must not stop a swap */
    flush_cxx_streams();
    if (process_resident && streams.are_shared) {
        streams_leave(process_resident);
        process_resident = NULL;
    }
    ambient_enter(NULL); /* our last words are not in the program's locale */
    streams_flush_own();
    streams_flush_unfinished();
    REAL(fflush)(NULL);
    return !ferror(streams.files[STDOUT_FILENO]);
}

void process_fail(int status, const char *what)
{
    struct process *culprit = process_resident;
    process_flush_all();
    roster.services->report(culprit, what);
    REAL(_exit)(roster.services->finish(status));
    __builtin_unreachable();
}
