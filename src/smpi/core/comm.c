#include "smpi/core/comm.h"

#include "smpi/core/comm_topology.h"
#include "smpi/core/info.h"

#include <limits.h>

static struct meeting *meeting_create(struct world *world, int tag)
{
    struct meeting *meeting = arena_allocate(&world->arena, sizeof *meeting);
    *meeting = (struct meeting){.tag = tag};
    return meeting;
}

struct comm *comm_create(struct world *world, struct group *group)
{
    struct comm *comm =
        memory_zeroed(1, sizeof *comm + (size_t)group->size * sizeof(struct endpoint));
    *comm = (struct comm){world,       group,           group->size,
                          group->size, comm->endpoints, .references = group->size};
    list_append(&world->comms, &comm->in_world);
    struct meeting *first = meeting_create(world, 0);
    for (int rank = 0; rank < comm->size; rank++) {
        struct rank *owner = &world->ranks[group_world_rank(group, rank)];
        comm->is_too_many |= ++owner->communicators > MAX_COMMUNICATORS;
        comm->endpoints[rank] =
            (struct endpoint){comm, owner, rank, owner->host, .next_meeting = first};
    }
    return comm;
}

struct comm *intercomm_create(struct world *world, struct group *first, struct group *second)
{
    struct group draft = {0};
    group_add_from(&draft, first, 0, 1, first->size);
    group_add_from(&draft, second, 0, 1, second->size);
    struct comm *both = comm_create(world, group_finish(&draft, &world->groups));
    both->references = 1;
    struct comm *sides[] = {comm_create(world, first), comm_create(world, second)};
    for (int i = 0; i < 2; i++) {
        sides[i]->both = both;
        sides[i]->remote = sides[1 - i];
        sides[i]->peers = sides[1 - i]->endpoints;
        sides[i]->peer_count = sides[1 - i]->size;
    }
    sides[0]->is_too_many = sides[1]->is_too_many = sides[0]->is_too_many || sides[1]->is_too_many;
    sides[1]->first_in_both = first->size;
    return sides[0];
}

struct endpoint *endpoint_among_side(struct endpoint *endpoint)
{
    struct comm *side = endpoint->comm;
    if (!side->within)
        side->within = comm_create(side->world, group_ref(side->group));
    return &side->within->endpoints[endpoint->rank];
}

// NOLINTNEXTLINE(misc-no-recursion): `within` has no such part of its own
static void comm_free(struct comm *comm)
{
    for (struct endpoint *endpoint = comm->endpoints; endpoint < comm->endpoints + comm->size;
         endpoint++) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            match_queue_destroy(&endpoint->mailboxes[channel].receives);
            match_queue_destroy(&endpoint->mailboxes[channel].messages);
        }
        if (comm->world->release_errhandler)
            comm->world->release_errhandler(endpoint->errhandler);
        memory_free(endpoint->name);
        info_free(endpoint->hints);
        endpoint->owner->communicators--;
    }
    arena_free(&comm->world->arena, comm->endpoints[0].next_meeting, sizeof(struct meeting));
    list_remove(&comm->world->comms, &comm->in_world);
    group_unref(comm->group);
    topology_unref(comm->topology);
    if (comm->within)
        comm_free(comm->within);
    map_destroy(&comm->disputed);
    memory_free(comm->locality);
    memory_free(comm);
}

void comm_destroy(struct comm *comm)
{
    if (comm->remote) {
        if (comm->remote->references > 0)
            return;
        if (--comm->both->references == 0)
            comm_free(comm->both);
        comm_free(comm->remote);
    }
    comm_free(comm);
}

struct meeting *meeting_join(struct endpoint *endpoint)
{
    struct meeting *meeting = endpoint->next_meeting;
    if (meeting->joined++ == 0) {
        meeting->first = endpoint->owner;
        meeting->first_site = rank_call_site(endpoint->owner);
        meeting->next =
            meeting_create(endpoint->comm->world, meeting->tag < INT_MAX ? meeting->tag + 1 : 0);
    }
    endpoint->next_meeting = meeting->next;
    return meeting;
}

void meeting_leave(struct meeting *meeting, struct comm *comm)
{
    if (++meeting->left == comm->size)
        arena_free(&comm->world->arena, meeting, sizeof *meeting);
}

void meeting_refuse(const struct meeting *meeting, struct rank *rank, const char *what,
                    const char *theirs)
{
    rank_fail(rank, EXIT_RUN_FAILED, "%s rank %d, which called %s%s", what,
              meeting->first->process.index, call_site_text(meeting->first_site), theirs);
}
