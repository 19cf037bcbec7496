#include "smpi/colls/locality.h"

enum { TABLES = 5 };

static void number_hosts(struct locality *locality, const struct comm *comm)
{
    struct map leader_slots = {0};
    for (int rank = 0; rank < comm->size; rank++) {
        uint64_t host = (uint64_t)comm->endpoints[rank].host;
        int *leader = map_get(&leader_slots, host);
        if (!leader) {
            leader = &locality->leaders[locality->hosts++];
            *leader = rank;
            map_set(&leader_slots, host, leader);
        }
        locality->host_of[rank] = (int)(leader - locality->leaders);
        locality->position_of[rank] = locality->host_start[locality->host_of[rank] + 1]++;
    }
    map_destroy(&leader_slots);
}

struct locality *locality_of(struct comm *comm)
{
    if (comm->locality)
        return comm->locality;
    size_t length = (size_t)comm->size + 1;
    struct locality *locality = memory_zeroed(1, sizeof *locality + TABLES * length * sizeof(int));
    int *tables = (int *)(locality + 1);
    *locality = (struct locality){
        0, tables, tables + length, tables + 2 * length, tables + 3 * length, tables + 4 * length};
    number_hosts(locality, comm);
    locality->per_host = locality->host_start[1];
    for (int host = 0; host < locality->hosts; host++) {
        if (locality->host_start[host + 1] != locality->host_start[1])
            locality->per_host = 0;
        locality->host_start[host + 1] += locality->host_start[host];
    }
    locality->is_consecutive = true;
    for (int rank = 0; rank < comm->size; rank++) {
        int place = locality->host_start[locality->host_of[rank]] + locality->position_of[rank];
        locality->by_host[place] = rank;
        locality->is_consecutive &= place == rank;
    }
    return comm->locality = locality;
}

struct levels levels_of(const struct coll *coll)
{
    const struct locality *locality = locality_of(coll->call->endpoint->comm);
    int host = locality->host_of[coll->rank];
    int start = locality->host_start[host];
    return (struct levels){
        locality,
        {coll->call, locality->position_of[coll->rank], locality->host_start[host + 1] - start,
         locality->by_host + start},
        {coll->call, host, locality->hosts, locality->leaders},
        locality->position_of[coll->rank] == 0,
    };
}

static void copy_by_host(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                         bool packing)
{
    const struct locality *locality = locality_of(coll->call->endpoint->comm);
    for (int place = 0; place < coll->size && !stage->span.type->is_phantom; place++) {
        struct span staged = block_at(stage, place);
        struct span original = block_at(blocks, locality->by_host[place]);
        coll_copy(coll, packing ? staged : original, packing ? original : staged);
    }
}

void levels_pack(struct coll *coll, const struct blocks *stage, const struct blocks *blocks)
{
    copy_by_host(coll, stage, blocks, true);
}

void levels_unpack(struct coll *coll, const struct blocks *stage, const struct blocks *blocks)
{
    copy_by_host(coll, stage, blocks, false);
}

struct blocks levels_host_row(const struct levels *levels, const struct blocks *stage, int host)
{
    const int *start = &levels->locality->host_start[host];
    return row_cut(row_range(stage, start[0], start[1]), start[1] - start[0], stage->step);
}
