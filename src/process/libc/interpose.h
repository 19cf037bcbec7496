/* The C library is shared, so this folder replaces those of its functions that keep or reveal the
 * state of a process. Our library comes first in the search order, which is all that takes.
 *
 * We are also preloaded into launcher scripts, where no process is resident: every replacement
 * then calls the real function. */
#pragma once

#include "process/process.h"

#include <dlfcn.h>

#define INTERPOSED __attribute__((visibility("default"), used))

/* The definition that ours hides. */
#define REAL(function)                                                                             \
    __extension__({                                                                                \
        static __typeof__(function) *real_;                                                        \
        if (UNLIKELY(!real_))                                                                      \
            real_ = (__typeof__(function) *)dlsym(RTLD_NEXT, #function);                           \
        real_;                                                                                     \
    })

/* A process's state comes in pieces, each made of zeros when it is first needed. */
enum state_kind {
    STATE_AMBIENT,
    STATE_EXIT,
    STATE_FORK,
    STATE_GETOPT,
    STATE_KEYS,
    STATE_LIBRARIES,
    STATE_OPENMP,
    STATE_RANDOM,
    STATE_RAND48,
    STATE_SIGNALS,
    STATE_STREAMS,
    STATE_STRTOK,
    STATE_KINDS
};

void *process_state_of(struct process *process, enum state_kind kind, size_t bytes);

#define PROCESS_STATE(kind, type) ((type *)process_state_of(process_resident, kind, sizeof(type)))

static inline void *process_state_if_any(const struct process *process, enum state_kind kind)
{
    return process && process->state ? process->state[kind] : NULL;
}
