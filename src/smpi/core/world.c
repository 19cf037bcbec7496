#include "smpi/core/world.h"

#include "base/text.h"
#include "smpi/core/comm.h"
#include "smpi/core/endless_polls.h"

/* Only where ranks outnumber cores can one computation slow another. */
static void share_crowded_hosts(struct world *world)
{
    struct occupancy {
        int ranks;
        struct cpu *cpu;
    };
    size_t bytes = (size_t)world->platform->hosts * sizeof(struct occupancy);
    struct occupancy *hosts = memory_map(bytes, PAGES_SPARSE);
    world->hosts_used = 0;
    for (struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        world->hosts_used += hosts[rank->host].ranks++ == 0;
        if (rank->cpu)
            hosts[rank->host].cpu = rank->cpu;
    }
    for (struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        struct occupancy *host = &hosts[rank->host];
        if (host->ranks <= rank->host_kind->cores)
            continue;
        if (!host->cpu) {
            vector_push(&world->cpus, memory_allocate(sizeof(struct cpu)));
            cpu_init(vector_last(&world->cpus), &world->sim, rank->host_kind->cores);
            host->cpu = vector_last(&world->cpus);
        }
        rank->cpu = host->cpu;
    }
    memory_unmap(hosts, bytes);
}

static bool has_overheads(const struct config *config, const struct platform *platform)
{
    return platform->has_overheads || config->send_overhead.rows.count ||
           config->isend_overhead.rows.count || config->receive_overhead.rows.count;
}

struct comm *world_add_ranks(struct world *world, const placement *hosts)
{
    struct group newcomers = {0};
    group_add_range(&newcomers, world->size, 1, (int)hosts->count);
    vector_each (host, hosts) {
        world->ranks[world->size] =
            (struct rank){.process.index = world->size,
                          .world = world,
                          .host = *host,
                          .host_kind = platform_host_kind(world->platform, *host)};
        world->size++;
    }
    share_crowded_hosts(world);
    struct comm *comm = comm_create(world, group_finish(&newcomers, &world->groups));
    for (int rank = 0; rank < comm->size; rank++)
        comm->endpoints[rank].owner->in_world = &comm->endpoints[rank];
    return comm;
}

void world_init_with_room(struct world *world, const struct config *config,
                          const struct platform *platform, const placement *hosts, int spare_ranks)
{
    size_t capacity = hosts->count + (size_t)spare_ranks;
    *world = (struct world){
        .config = config,
        .platform = platform,
        .ranks = memory_map(capacity * sizeof(struct rank), PAGES_DENSE),
        .capacity = (int)capacity,
        .has_overheads = has_overheads(config, platform),
    };
    sim_init(&world->sim, config->timing_precision, (size_t)config->stack_kib << 10,
             (size_t)config->guard_pages * PAGE_BYTES);
    network_init(&world->network, &world->sim, platform->links, config);
    world->comm = world_add_ranks(world, hosts);
    paths_init(&world->paths, platform, &world->network, world->hosts_used);
}

void world_destroy(struct world *world)
{
    comm_destroy(world->comm);
    vector_each (cpu, &world->cpus) {
        cpu_destroy(*cpu);
        memory_free(*cpu);
    }
    vector_free(&world->cpus);
    endless_polls_destroy(world);
    paths_destroy(&world->paths);
    map_destroy(&world->groups);
    map_destroy(&world->last_turns);
    map_destroy(&world->unpaired);
    arena_destroy(&world->arena);
    network_destroy(&world->network);
    sim_destroy(&world->sim);
    memory_unmap(world->ranks, (size_t)world->capacity * sizeof(struct rank));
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
