#include "kernel/cpu.h"

struct computation {
    struct heap_node job;
    struct actor *actor;
    bool is_done;
};

static void share_cores(struct cpu *cpu, size_t computations)
{
    double rate = computations > (size_t)cpu->cores ? cpu->cores / (double)computations : 1;
    rate *= cpu->pace;
    if (rate != cpu->computations.rate)
        workshare_set_rate(&cpu->computations, rate);
}

static void announce(struct cpu *cpu)
{
    if (cpu->on_change)
        cpu->on_change(cpu);
}

void cpu_set_pace(struct cpu *cpu, double pace)
{
    cpu->pace = pace;
    share_cores(cpu, workshare_jobs(&cpu->computations));
    announce(cpu);
}

static void finish_computation(struct workshare *share, struct heap_node *job)
{
    struct computation *computation = CONTAINER_OF(job, struct computation, job);
    struct cpu *cpu = CONTAINER_OF(share, struct cpu, computations);
    cpu_set_pace(cpu, cpu->pace);
    computation->is_done = true;
    actor_wake(computation->actor);
}

void cpu_init(struct cpu *cpu, struct sim *sim, int cores)
{
    *cpu = (struct cpu){.cores = cores, .pace = 1};
    workshare_init(&cpu->computations, sim, finish_computation);
}

void cpu_destroy(struct cpu *cpu)
{
    workshare_destroy(&cpu->computations);
}

void cpu_compute(struct cpu *cpu, struct actor *actor, double seconds)
{
    struct computation computation = {.actor = actor};
    share_cores(cpu, workshare_jobs(&cpu->computations) + 1);
    workshare_add(&cpu->computations, &computation.job, seconds);
    announce(cpu);
    while (!computation.is_done)
        actor_block(actor);
}
