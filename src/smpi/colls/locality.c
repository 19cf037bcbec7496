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

const struct locality *locality_of(struct comm *comm)
{
    if (comm->locality)
        return comm->locality;
    size_t length = (size_t)comm->size + 1;
    struct locality *locality = memory_zeroed(1, sizeof *locality + TABLES * length * sizeof(int));
    int *tables = (int *)(locality + 1);
    *locality = (struct locality){
        0, tables, tables + length, tables + 2 * length, tables + 3 * length, tables + 4 * length};
    number_hosts(locality, comm);
    for (int host = 0; host < locality->hosts; host++)
        locality->host_start[host + 1] += locality->host_start[host];
    for (int rank = 0; rank < comm->size; rank++)
        locality
            ->by_host[locality->host_start[locality->host_of[rank]] + locality->position_of[rank]] =
            rank;
    return comm->locality = locality;
}

bool comm_has_two_levels(struct comm *comm)
{
    if (comm->world->hosts_used == comm->world->size)
        return false;
    int hosts = locality_of(comm)->hosts;
    return hosts > 1 && hosts < comm->size;
}
