#include "smpi/core/storage.h"

#include "smpi/core/record.h"
#include "smpi/core/transport.h"

#include <string.h>

/* Transfers share a bandwidth just as computations share one core. */
static void use_file_system(struct world *world, struct storage_load load)
{
    if (!world->file_system) {
        world->file_system = memory_allocate(sizeof(struct cpu));
        cpu_init(world->file_system, &world->sim, 1);
    }
    struct actor *actor = world->sim.running;
    double bytes = (double)load.bytes_read + (double)load.bytes_written;
    actor_sleep(actor, (double)load.requests * world->config->io_latency);
    if (bytes > 0)
        cpu_compute(world->file_system, actor, bytes / world->config->io_bandwidth);
}

struct step {
    struct actor *actor;
    bool is_done;
};

static void end_step(void *subject)
{
    struct step *step = subject;
    step->is_done = true;
    actor_wake(step->actor);
}

static void await(struct step *step)
{
    while (!step->is_done)
        actor_block(step->actor);
}

/* Between a rank's host and that of a disk. */
static void carry(struct rank *rank, int source, int target, double bytes)
{
    struct world *world = rank->world;
    struct path *path = paths_find(&world->paths, source, target);
    if (!path)
        rank_fail(rank, EXIT_BAD_INPUT, "has no route to its remote disk: %s",
                  world->paths.routing.problem);
    struct step step = {world->sim.running};
    struct parties parties = {source, target, rank->process.index, rank->process.index};
    transport_carry(world, path, parties, bytes, 0, end_step, &step);
    await(&step);
}

static void require_owner(struct rank *rank, const struct disk *disk)
{
    const struct host_state *owner = conditions_failed_host(&rank->world->conditions, disk->host);
    if (owner)
        rank_fail(rank, EXIT_RUN_FAILED, "lost the disk %s: host %s failed at %.9g s", disk->id,
                  platform_host_name(rank->world->platform, disk->host).text, owner->off_since);
}

static void use_disk(struct rank *rank, const struct disk *disk, double bytes, bool writes)
{
    struct world *world = rank->world;
    bool is_remote = disk->host != rank->host;
    if (bytes == 0)
        return;
    if (!world->disks)
        world->disks = disks_create(world->platform, &world->sim, world->config->sharing_precision);
    if (is_remote && writes)
        carry(rank, rank->host, disk->host, bytes);
    require_owner(rank, disk);
    struct step step = {world->sim.running};
    disks_access(world->disks, disk, bytes, writes, end_step, &step);
    await(&step);
    require_owner(rank, disk);
    if (is_remote && !writes)
        carry(rank, disk->host, rank->host, bytes);
}

void storage_serve(struct rank *rank, const char *name, struct storage_load load)
{
    const char *driver_end = name + strcspn(name, ":/"); /* as in ufs:/scratch/file */
    const struct disk *disk =
        disk_of_file(rank->host_kind, text_after(driver_end, ":/") ? driver_end + 1 : name);
    record_busy(rank);
    if (disk) {
        use_disk(rank, disk, (double)load.bytes_read, false);
        use_disk(rank, disk, (double)load.bytes_written, true);
    } else {
        use_file_system(rank->world, load);
    }
    record_idle(rank);
}

void storage_destroy(struct world *world)
{
    if (world->disks)
        disks_destroy(world->disks);
    if (world->file_system)
        cpu_destroy(world->file_system);
    memory_free(world->file_system);
}
