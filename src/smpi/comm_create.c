#include "smpi/comm_create.h"

#include "smpi/colls/collective.h"
#include "smpi/core/comm_topology.h"
#include "smpi/core/message.h"
#include "smpi/core/task.h"

#include <stdlib.h>

/* What MPICH exchanges: a colour and a key; a mask of the 2,048 context numbers, and a flag. */
enum { CHOICE_BYTES = 8, CONTEXT_MASK_BYTES = 260 };

struct applicant {
    int colour, side, key, rank;
    struct endpoint *result; /* of the parent's rank at this position, whatever the sorting does */
};

void comm_agree_on_context(struct endpoint *parent, const struct meeting *meeting)
{
    struct span mask = span_phantom(CONTEXT_MASK_BYTES);
    collective_step(parent, meeting, COLL_ALLREDUCE, "rdb",
                    vector_args(mask, mask, op_predefined(MPI_BAND), 0));
}

void comm_gather_phantoms(struct endpoint *member, const struct meeting *meeting, int64_t bytes)
{
    int size = member->comm->size;
    collective_step(
        member, meeting, COLL_ALLGATHER, is_power_of_two(size) ? "rdb" : "bruck",
        (struct coll_args){.receive = row_of(span_phantom(bytes), size), .in_place = true});
}

static int side_of(const struct comm *comm)
{
    return comm->first_in_both > 0;
}

static struct comm *copy_of(const struct comm *comm)
{
    if (!comm->remote) {
        struct comm *copy = comm_create(comm->world, group_ref(comm->group));
        copy->topology = topology_ref(comm->topology);
        return copy;
    }
    const struct comm *first = side_of(comm) ? comm->remote : comm;
    return intercomm_create(comm->world, group_ref(first->group), group_ref(first->remote->group));
}

struct agreement {
    struct task task;
    struct meeting meeting; /* a copy, since the others may have left the real one */
    int error;
};

static int agree_later(struct task *task)
{
    const struct agreement *agreement = (struct agreement *)task;
    comm_agree_on_context(endpoint_among_all(task->request.endpoint), &agreement->meeting);
    return agreement->error;
}

struct endpoint *comm_dup_as(struct endpoint *parent, struct request **request)
{
    struct endpoint *member = endpoint_among_all(parent);
    struct meeting *meeting = collective_meet(member, MAKING_DUPLICATE, 0);
    if (!meeting->shared)
        meeting->shared = copy_of(parent->comm);
    struct comm *copy = meeting->shared;
    if (side_of(parent->comm))
        copy = copy->remote;
    if (request) {
        struct agreement *agreement = task_create(sizeof *agreement, parent, agree_later, NULL);
        agreement->meeting = *meeting;
        if (copy->is_too_many) {
            agreement->error = MPI_ERR_OTHER;
            comm_unref(copy);
            copy = NULL;
        }
        *request = &agreement->task.request;
        request_start(*request, NONBLOCKING);
    } else {
        comm_agree_on_context(member, meeting);
    }
    meeting_leave(meeting, member->comm);
    return copy ? &copy->endpoints[parent->rank] : NULL;
}

static int in_order_of_parts(const void *left, const void *right)
{
    const struct applicant *a = left;
    const struct applicant *b = right;
    if (a->colour != b->colour)
        return compare_int64(a->colour, b->colour);
    if (a->side != b->side)
        return compare_int64(a->side, b->side);
    return a->key != b->key ? compare_int64(a->key, b->key) : compare_int64(a->rank, b->rank);
}

static struct group *group_of(const struct comm *parent, const struct applicant *first,
                              const struct applicant *end)
{
    struct group draft = {0};
    for (; first < end; first++)
        group_add(&draft, group_world_rank(parent->group, first->rank));
    return group_finish(&draft, &parent->world->groups);
}

static void admit(struct comm *part, const struct applicant *members, struct applicant *applicants)
{
    for (int i = 0; i < part->size; i++)
        applicants[members[i].rank].result = &part->endpoints[i];
}

static void make_parts(const struct comm *parent, struct applicant *applicants, bool are_inter)
{
    qsort(applicants, (size_t)parent->size, sizeof *applicants, in_order_of_parts);
    struct applicant *end = applicants;
    for (struct applicant *first = end; first < applicants + parent->size; first = end) {
        struct applicant *second = first; /* where the second side begins */
        for (; end < applicants + parent->size && end->colour == first->colour; end++)
            second += end->side == 0;
        if (first->colour == MPI_UNDEFINED)
            continue;
        if (!are_inter) {
            admit(comm_create(parent->world, group_of(parent, first, end)), first, applicants);
        } else if (first < second && second < end) {
            struct comm *part = intercomm_create(parent->world, group_of(parent, first, second),
                                                 group_of(parent, second, end));
            admit(part, first, applicants);
            admit(part->remote, second, applicants);
        }
    }
}

static struct endpoint *partition(struct endpoint *parent, enum making making, int colour, int key)
{
    struct endpoint *member = endpoint_among_all(parent);
    struct comm *comm = member->comm;
    struct meeting *meeting = collective_meet(member, making, 0);
    if (!meeting->shared)
        meeting->shared = memory_zeroed((size_t)comm->size, sizeof(struct applicant));
    struct applicant *applicants = meeting->shared;
    applicants[member->rank] =
        (struct applicant){colour, side_of(parent->comm), key, member->rank, NULL};
    if (meeting->joined == comm->size)
        make_parts(comm, applicants, member != parent);

    if (making == MAKING_SPLIT)
        comm_gather_phantoms(member, meeting, CHOICE_BYTES);
    comm_agree_on_context(member, meeting);

    struct endpoint *result = applicants[member->rank].result;
    if (meeting->left == comm->size - 1)
        memory_free(applicants);
    meeting_leave(meeting, comm);
    return result;
}

struct endpoint *comm_split(struct endpoint *parent, int colour, int key)
{
    return partition(parent, MAKING_SPLIT, colour, key);
}

struct endpoint *comm_for_topology(struct endpoint *parent, int colour)
{
    return partition(parent, MAKING_TOPOLOGY, colour, 0);
}

struct endpoint *comm_from_group(struct endpoint *parent, struct group *group)
{
    int rank = group_rank_of(group, parent->owner->process.index);
    if (rank < 0)
        return partition(parent, MAKING_FROM_GROUP, MPI_UNDEFINED, 0);
    return partition(parent, MAKING_FROM_GROUP,
                     parent->comm->remote ? 0 : group_world_rank(group, 0), rank);
}

/* A rank is in one such call at a time, and none returns before all have come. So the group alone
 * tells which call is meant. */
struct endpoint *comm_assemble(struct rank *rank, struct group *group)
{
    if (!group->assembling)
        group->assembling = comm_create(rank->world, group_ref(group));
    struct endpoint *endpoint =
        &group->assembling->endpoints[group_rank_of(group, rank->process.index)];
    struct meeting *meeting = meeting_join(endpoint);
    if (meeting->joined == group->size)
        group->assembling = NULL;
    comm_agree_on_context(endpoint, meeting);
    meeting_leave(meeting, endpoint->comm);
    return endpoint;
}

struct endpoint *intercomm_merge(struct endpoint *parent, bool high)
{
    return partition(endpoint_among_all(parent), MAKING_MERGER, 0, high);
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
