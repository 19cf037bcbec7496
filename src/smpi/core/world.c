#include "smpi/core/world.h"

#include "base/text.h"
#include "smpi/core/comm.h"
#include "smpi/core/endless_polls.h"
#include "smpi/core/storage.h"

/* Only where ranks outnumber cores can one computation slow another. */
static void give_processors(struct world *world)
{
    size_t bytes = (size_t)world->platform->hosts * sizeof(int);
    int *ranks_by_host = memory_map(bytes, PAGES_SPARSE);
    world->hosts_used = 0;
    for (struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++)
        world->hosts_used += ranks_by_host[rank->host]++ == 0;
    for (struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        rank->is_crowded = ranks_by_host[rank->host] > rank->host_kind->cores;
        if (rank->is_crowded || host_kind_varies(rank->host_kind))
            rank->cpu = &conditions_host(&world->conditions, rank->host)->cpu;
    }
    memory_unmap(ranks_by_host, bytes);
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
    give_processors(world);
    vector_each (host, hosts)
        conditions_check_host(&world->conditions, *host);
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
        .conditions = {platform, &world->sim},
        .has_overheads = has_overheads(config, platform),
    };
    sim_init(&world->sim, config->timing_precision, (size_t)config->stack_kib << 10,
             (size_t)config->guard_pages * PAGE_BYTES);
    network_init(&world->network, &world->sim, platform->links, config);
    world->comm = world_add_ranks(world, hosts);
    paths_init(&world->paths, platform, &world->network, world->hosts_used);
    conditions_use_paths(&world->conditions, &world->paths);
}

void world_destroy(struct world *world)
{
    comm_destroy(world->comm);
    conditions_destroy(&world->conditions);
    storage_destroy(world);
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
