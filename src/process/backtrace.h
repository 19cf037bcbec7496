/* Where a process is in its program. Maquette's own frames are left out, and source_line.h turns
 * the others into words. libunwind is loaded on first use; without it, a backtrace is empty. */
#pragma once

#include "kernel/context.h"

enum { BACKTRACE_DEPTH = 32 };

/* Unused entries are zero, so two backtraces can be compared and hashed as bytes. */
struct backtrace {
    /* Innermost first. Each lies inside the instruction that made a call or met a signal. */
    uintptr_t addresses[BACKTRACE_DEPTH];
    int depth;
    int is_cut; /* there are more frames */
};

/* Of the running context. Under a microsecond, on a path that it has seen before. */
void backtrace_here(struct backtrace *backtrace);
/* Of a suspended one, such as a blocked actor's. */
void backtrace_of_context(struct backtrace *backtrace, const struct context *context);
/* Of what a signal has interrupted, from the last argument of its handler. */
void backtrace_of_signal(struct backtrace *backtrace, void *signal_context);

/* The linker's marks for the start and the end of Maquette's library. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char _end[] __attribute__((visibility("hidden")));

static inline bool backtrace_is_ours(uintptr_t address)
{
    return address >= (uintptr_t)__ehdr_start && address < (uintptr_t)_end;
}

/* The program's call that has led here, from the return address of an entry point. That needs no
 * unwinding unless another entry point, such as Fortran's, stands in between. 0 if unknown. */
uintptr_t backtrace_call_site(const void *return_address);
