/* What the replacements for the C library need at set-up, at a swap and at the end. */
#pragma once

#include "process/libc/interpose.h"
#include "process/libc/streams.h"

#include <stdatomic.h>

void ambient_setup(void);
/* Puts the environment, working directory, masks and locale of a process in place. Null
 * stands for those that the run began with. */
void ambient_enter(const struct process *process);

void exit_setup(void);
/* exit(), for the resident process. */
_Noreturn void exit_process(int status);

void fork_setup(void);
/* True in a copy made by fork(). Cheaper than roster_in_child(), but blind to vfork(). */
extern bool fork_made_this_process;

void signals_setup(void);
/* Before and after a swap that concerns a process with ambient state. */
void signals_leave(const struct process *process);
void signals_enter(const struct process *process);
bool signals_handling(void);
bool signals_stack_holds(const void *address);
/* The run is writing its last words, which a first interruption must not cut short. */
void signals_note_ending(void);

extern atomic_int threads_running;

static inline bool threads_alive(void)
{
    return atomic_load_explicit(&threads_running, memory_order_acquire) > 0;
}

/* Ends the run unless the resident's threads finish in a moment. */
void threads_require_none(void);

struct elf_object;
void variables_privatise(const struct elf_object *executable, const struct elf_object *libc);
