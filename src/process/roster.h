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

/* Whether this is a copy made by fork() or vfork(), which is an ordinary process. A system call. */
bool roster_in_child(void);
