/* What process_setup() was given, for the rest of this folder. */
#pragma once

#include "process/process.h"

#include <sys/types.h>

extern struct roster {
    struct program program;
    const struct process_services *services;
    char *first;
    size_t stride;
    int count;
    pid_t real_pid;
} roster;

static inline struct process *roster_process(int index)
{
    return (struct process *)(roster.first + (size_t)index * roster.stride);
}

/* Says how many errors Valgrind has found since the last time, as the resident's. */
void process_own_up_to_errors(void);

/* Whether this is a copy made by fork() or vfork(), which is an ordinary process. A system call. */
bool roster_in_child(void);
