/* The cores of a host. With c cores and m computations, each advances at min(1, c / m) of a
 * core. */
#pragma once

#include "kernel/workshare.h"

struct cpu {
    struct workshare computations; /* work is counted in seconds of one core */
    int cores;
    double pace;                        /* seconds of work that a core does in a second */
    void (*on_change)(struct cpu *cpu); /* of its pace or its computations; may be null */
};

void cpu_init(struct cpu *cpu, struct sim *sim, int cores);
void cpu_destroy(struct cpu *cpu);
/* The pace starts at 1, and must stay positive. */
void cpu_set_pace(struct cpu *cpu, double pace);
/* Blocks the running actor for work that would take a core `seconds`. */
void cpu_compute(struct cpu *cpu, struct actor *actor, double seconds);
