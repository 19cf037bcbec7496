#include "smpi/window.h"

#include "smpi/colls/collective.h"
#include "smpi/comm_create.h"
#include "smpi/window_access.h"

#include <stdlib.h>

/* What a member must tell the others: its base, size and unit. */
enum { SHAPE_BYTES = 24 };

/* The program's memory, not the simulator's. Zeroed, as real libraries' shared segments are. */
static void allocate(struct window *window, struct member *member, int64_t bytes, size_t alignment)
{
    if (bytes == 0)
        return;
    member->allocation = calloc(1, (size_t)bytes + alignment);
    member->base = (char *)round_up((uintptr_t)member->allocation, alignment);
    if (!member->allocation)
        window->error = MPI_ERR_NO_MEM;
}

static void allocate_for_all(struct window *window, size_t alignment)
{
    struct member *first = window->members;
    struct member *end = first + window->comm->size;
    const struct endpoint *endpoints = window->comm->endpoints;
    int64_t total = 0;
    for (struct member *member = first; member < end; member++) {
        int rank = (int)(member - first);
        if (endpoints[rank].host != endpoints[0].host)
            window->error = MPI_ERR_RMA_SHARED;
        if (total == 0)
            window->first_with_memory = member->size > 0 ? rank : 0;
        if (__builtin_add_overflow(total, member->size, &total))
            window->error = MPI_ERR_NO_MEM;
    }
    if (window->error)
        return;
    allocate(window, first, total, alignment);
    for (struct member *member = first + 1; member < end; member++)
        member->base = displaced(member[-1].base, member[-1].size);
}

static void leave(struct member *member)
{
    struct window *window = member->window;
    struct comm *comm = window->comm;
    info_free(member->hints);
    vector_free(&member->regions);
    if (--window->references == 0) {
        for (int rank = 0; rank < comm->size; rank++)
            free(window->members[rank].allocation);
        window_drop_lines(window);
        memory_free(window);
    }
    comm_unref(comm);
}

int window_create(struct endpoint *parent, const struct window_shape *shape, struct member **made)
{
    struct endpoint *endpoint = comm_dup(parent);
    struct comm *comm = endpoint->comm;
    struct meeting *meeting = collective_meet(endpoint, COLL_ALLGATHER, 0);
    struct window *window = meeting->shared;
    if (!window) {
        window = memory_zeroed(1, sizeof *window + (size_t)comm->size * sizeof(struct member));
        *window = (struct window){comm, shape->flavor, .references = comm->size};
        meeting->shared = window;
    }
    struct member *member = &window->members[endpoint->rank];
    *member = (struct member){window, endpoint, shape->base, shape->size, shape->unit};
    if (shape->flavor != window->flavor)
        window->error = MPI_ERR_RMA_FLAVOR;
    else if (shape->flavor == MPI_WIN_FLAVOR_ALLOCATE)
        allocate(window, member, shape->size, shape->alignment);
    else if (shape->flavor == MPI_WIN_FLAVOR_SHARED && meeting->joined == comm->size)
        allocate_for_all(window, shape->alignment);

    struct blocks shapes = row_of(span_phantom(SHAPE_BYTES), comm->size);
    collective_step(endpoint, meeting, COLL_ALLGATHER,
                    is_power_of_two(comm->size) ? "rdb" : "bruck",
                    (struct coll_args){.receive = shapes, .in_place = true});
    meeting_leave(meeting, comm);
    int error = window->error;
    if (error)
        leave(member);
    *made = error ? NULL : member;
    return error;
}

void window_meet(struct member *member)
{
    window_await_all(member, COMPLETION_REMOTE);
    struct coll_args nothing = vector_args(span_phantom(0), span_phantom(0), NULL, 0);
    collective_call(&(struct collective){member->endpoint, COLL_BARRIER, nothing});
}

void window_free(struct member *member)
{
    window_meet(member);
    leave(member);
}

/* How many regions start at or before the address. */
static size_t regions_up_to(const struct member *member, uintptr_t address)
{
    if (member->regions.count == 0)
        return 0;
    const struct region *first = member->regions.items;
    const struct region *last = LAST_NOT_ABOVE(first, member->regions.count, start, address);
    return (size_t)(last - first) + (last->start <= address);
}

bool window_is_attached(const struct member *member, uintptr_t address)
{
    size_t before = regions_up_to(member, address);
    return before > 0 && address < member->regions.items[before - 1].end;
}

bool window_attach(struct member *member, const void *base, int64_t bytes)
{
    if (bytes == 0) {
        member->empty_regions++;
        return true;
    }
    struct region region = {(uintptr_t)base, (uintptr_t)base + (uintptr_t)bytes};
    size_t position = regions_up_to(member, region.end - 1);
    if (position > 0 && member->regions.items[position - 1].end > region.start)
        return false;
    vector_push(&member->regions, region);
    struct region *place = &member->regions.items[position];
    memmove(place + 1, place, (member->regions.count - 1 - position) * sizeof region);
    *place = region;
    return true;
}

bool window_detach(struct member *member, const void *base)
{
    size_t after = regions_up_to(member, (uintptr_t)base);
    if (after == 0 || member->regions.items[after - 1].start != (uintptr_t)base)
        return member->empty_regions > 0 && member->empty_regions--;
    struct region *place = &member->regions.items[after - 1];
    memmove(place, place + 1, (member->regions.count-- - after) * sizeof *place);
    return true;
}
