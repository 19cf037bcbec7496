#include "smpi/comm_create.h"

#include "smpi/colls/collective.h"

#include <stdlib.h>

enum { MAKING_DUPLICATE = COLL_OPERATIONS, MAKING_SPLIT, MAKING_FROM_GROUP };

/* What MPICH exchanges: a colour and a key; a mask of the 2,048 context numbers, and a flag. */
enum { CHOICE_BYTES = 8, CONTEXT_MASK_BYTES = 260 };

struct applicant {
    int colour, key, rank;
    struct endpoint *result; /* of the parent's rank at this position, whatever the sorting does */
};

/* No rank can return from this before every rank has called it. */
static void agree_on_context(struct endpoint *parent, const struct meeting *meeting)
{
    struct span mask = span_phantom(CONTEXT_MASK_BYTES);
    collective_step(parent, meeting, COLL_ALLREDUCE, "rdb",
                    vector_args(mask, mask, op_predefined(MPI_BAND), 0));
}

struct endpoint *comm_dup(struct endpoint *parent)
{
    struct meeting *meeting = collective_meet(parent, MAKING_DUPLICATE, 0);
    if (!meeting->shared)
        meeting->shared = comm_create(parent->comm->world, group_ref(parent->comm->group));
    struct comm *copy = meeting->shared;
    agree_on_context(parent, meeting);
    meeting_leave(meeting, parent->comm);
    return &copy->endpoints[parent->rank];
}

static int by_colour_then_key(const void *left, const void *right)
{
    const struct applicant *a = left;
    const struct applicant *b = right;
    if (a->colour != b->colour)
        return compare_int64(a->colour, b->colour);
    return a->key != b->key ? compare_int64(a->key, b->key) : compare_int64(a->rank, b->rank);
}

static void make_parts(const struct comm *parent, struct applicant *applicants)
{
    qsort(applicants, (size_t)parent->size, sizeof *applicants, by_colour_then_key);
    for (int first = 0, end = 0; first < parent->size; first = end) {
        while (end < parent->size && applicants[end].colour == applicants[first].colour)
            end++;
        if (applicants[first].colour == MPI_UNDEFINED)
            continue;
        struct group draft = {0};
        for (int i = first; i < end; i++)
            group_add(&draft, group_world_rank(parent->group, applicants[i].rank));
        struct comm *part =
            comm_create(parent->world, group_finish(&draft, &parent->world->groups));
        for (int i = first; i < end; i++)
            applicants[applicants[i].rank].result = &part->endpoints[i - first];
    }
}

static struct endpoint *partition(struct endpoint *parent, int operation, int colour, int key)
{
    struct comm *comm = parent->comm;
    struct meeting *meeting = collective_meet(parent, operation, 0);
    if (!meeting->shared)
        meeting->shared = memory_zeroed((size_t)comm->size, sizeof(struct applicant));
    struct applicant *applicants = meeting->shared;
    applicants[parent->rank] = (struct applicant){colour, key, parent->rank, NULL};
    if (meeting->joined == comm->size)
        make_parts(comm, applicants);

    if (operation == MAKING_SPLIT) {
        struct blocks choices = row_of(span_phantom(CHOICE_BYTES), comm->size);
        collective_step(parent, meeting, COLL_ALLGATHER,
                        is_power_of_two(comm->size) ? "rdb" : "bruck",
                        (struct coll_args){.receive = choices, .in_place = true});
    }
    agree_on_context(parent, meeting);

    struct endpoint *result = applicants[parent->rank].result;
    if (meeting->left == comm->size - 1)
        memory_free(applicants);
    meeting_leave(meeting, comm);
    return result;
}

struct endpoint *comm_split(struct endpoint *parent, int colour, int key)
{
    return partition(parent, MAKING_SPLIT, colour, key);
}

struct endpoint *comm_from_group(struct endpoint *parent, struct group *group)
{
    int rank = group_rank_of(group, parent->owner->process.index);
    return partition(parent, MAKING_FROM_GROUP,
                     rank < 0 ? MPI_UNDEFINED : group_world_rank(group, 0), rank);
}

struct endpoint *comm_self(struct rank *rank)
{
    if (!rank->self) {
        struct group draft = {0};
        group_add(&draft, rank->process.index);
        rank->self =
            comm_create(rank->world, group_finish(&draft, &rank->world->groups))->endpoints;
        rank->self->handle = MPI_COMM_SELF;
    }
    return rank->self;
}
