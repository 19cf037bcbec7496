#include "smpi/core/storage.h"

/* Transfers share a bandwidth just as computations share one core. */
static struct cpu *shared_file_system(struct world *world)
{
    if (!world->file_system) {
        world->file_system = memory_allocate(sizeof(struct cpu));
        cpu_init(world->file_system, &world->sim, 1);
        vector_push(&world->cpus, world->file_system);
    }
    return world->file_system;
}

void storage_serve(struct rank *rank, const char *name, struct storage_load load)
{
    (void)name;
    struct world *world = rank->world;
    struct cpu *file_system = shared_file_system(world);
    struct actor *actor = world->sim.running;
    double bytes = (double)load.bytes_read + (double)load.bytes_written;
    actor_sleep(actor, (double)load.requests * world->config->io_latency);
    if (bytes > 0)
        cpu_compute(file_system, actor, bytes / world->config->io_bandwidth);
}
