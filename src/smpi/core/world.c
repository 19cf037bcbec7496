#include "smpi/core/world.h"

#include "base/text.h"
#include "smpi/core/comm.h"

/* Only where ranks outnumber cores can one computation slow another. */
static void share_crowded_hosts(struct world *world)
{
    struct occupancy {
        int ranks;
        int cpu; /* position in world->cpus, plus one */
    };
    size_t bytes = (size_t)world->platform->hosts * sizeof(struct occupancy);
    struct occupancy *hosts = memory_map(bytes, PAGES_SPARSE);
    for (int i = 0; i < world->size; i++)
        world->hosts_used += hosts[world->ranks[i].host].ranks++ == 0;
    for (struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        struct occupancy *host = &hosts[rank->host];
        if (host->ranks <= rank->host_kind->cores)
            continue;
        if (!host->cpu) {
            vector_push(&world->cpus, memory_allocate(sizeof(struct cpu)));
            cpu_init(vector_last(&world->cpus), &world->sim, rank->host_kind->cores);
            host->cpu = (int)world->cpus.count;
        }
        rank->cpu = world->cpus.items[host->cpu - 1];
    }
    memory_unmap(hosts, bytes);
}

static bool has_overheads(const struct config *config, const struct platform *platform)
{
    return platform->has_overheads || config->send_overhead.rows.count ||
           config->isend_overhead.rows.count || config->receive_overhead.rows.count;
}

void world_init(struct world *world, const struct config *config, const struct platform *platform,
                const placement *hosts)
{
    *world = (struct world){
        .config = config,
        .platform = platform,
        .ranks = memory_map(hosts->count * sizeof(struct rank), PAGES_DENSE),
        .size = (int)hosts->count,
        .has_overheads = has_overheads(config, platform),
    };
    sim_init(&world->sim, config->timing_precision, (size_t)config->stack_kib << 10,
             (size_t)config->guard_pages * PAGE_BYTES);
    network_init(&world->network, &world->sim, platform->links, config);
    for (int i = 0; i < world->size; i++)
        world->ranks[i] = (struct rank){.process.index = i,
                                        .world = world,
                                        .host = hosts->items[i],
                                        .host_kind = platform_host_kind(platform, hosts->items[i])};
    share_crowded_hosts(world);
    paths_init(&world->paths, platform, &world->network, world->hosts_used);

    struct group everybody = {0};
    group_add_range(&everybody, 0, 1, world->size);
    world->comm = comm_create(world, group_finish(&everybody, &world->groups));
}

void world_destroy(struct world *world)
{
    comm_destroy(world->comm);
    vector_each (cpu, &world->cpus) {
        cpu_destroy(*cpu);
        memory_free(*cpu);
    }
    vector_free(&world->cpus);
    paths_destroy(&world->paths);
    map_destroy(&world->groups);
    map_destroy(&world->last_turns);
    map_destroy(&world->unpaired);
    arena_destroy(&world->arena);
    network_destroy(&world->network);
    sim_destroy(&world->sim);
    memory_unmap(world->ranks, (size_t)world->size * sizeof(struct rank));
}

void rank_fail(struct rank *rank, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *what = text_vformat(format, arguments);
    va_end(arguments);
    rank->world->fail(rank, status, what);
    panic("%s", what);
}
