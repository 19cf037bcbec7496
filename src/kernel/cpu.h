/* The cores of a host. With c cores and m computations, each advances at min(1, c / m) of a
 * core. */
#pragma once

#include "kernel/workshare.h"

struct cpu {
    struct workshare computations; /* work is counted in seconds of one core */
    int cores;
};

void cpu_init(struct cpu *cpu, struct sim *sim, int cores);
void cpu_destroy(struct cpu *cpu);
/* Blocks the running actor for work that would take a core `seconds`. */
void cpu_compute(struct cpu *cpu, struct actor *actor, double seconds);
