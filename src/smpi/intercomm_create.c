#include "smpi/intercomm_create.h"

#include "smpi/colls/collective.h"
#include "smpi/comm_create.h"
#include "smpi/core/message.h"

/* No collective has a negative tag. A leader is in one blocking call at a time, so one serves. */
enum { LEADERS_TAG = MPI_ANY_TAG - 1 };
enum { BYTES_PER_MEMBER = 8 };

/* What the leader tells its group. */
struct leader_news {
    struct comm *side;
    int error;
};

static void swap(struct leader_link link, struct span mine, struct span theirs)
{
    message_exchange(link.endpoint, CHANNEL_COLLECTIVE, &mine, link.peer, LEADERS_TAG, &theirs,
                     link.peer, LEADERS_TAG);
}

static void *swap_pointers(struct leader_link link, void *mine)
{
    void *theirs = NULL;
    swap(link, span_of_bytes((void *)&mine, sizeof mine),
         span_of_bytes((void *)&theirs, sizeof theirs));
    return theirs;
}

static struct span list_of_members(const struct group *group)
{
    return span_phantom((int64_t)group->size * BYTES_PER_MEMBER);
}

RARELY_CALLED static struct leader_news negotiate(struct comm *local, struct leader_link link)
{
    if (!link.endpoint)
        return (struct leader_news){NULL, link.error};
    struct group *mine = local->group;
    struct group *theirs = swap_pointers(link, mine);
    bool overlaps = group_overlaps(mine, theirs);
    bool comes_first = group_world_rank(mine, 0) < group_world_rank(theirs, 0);
    struct comm *side = comes_first && !overlaps
                            ? intercomm_create(local->world, group_ref(mine), group_ref(theirs))
                            : NULL;
    swap(link, list_of_members(mine), list_of_members(theirs));
    struct comm *other_side = swap_pointers(link, side);
    if (overlaps)
        return (struct leader_news){NULL, MPI_ERR_COMM};
    return (struct leader_news){side ? side : other_side->remote, MPI_SUCCESS};
}

/* In a frame of its own: in its caller's, it would push many ranks onto a second page of stack. */
__attribute__((noinline)) static void
tell_group(struct endpoint *local, const struct meeting *meeting, int leader, struct span news)
{
    collective_step(local, meeting, COLL_BCAST, "binomial_tree",
                    vector_args(news, news, NULL, leader));
}

int intercomm_connect(struct endpoint *local, int leader, struct leader_link link,
                      struct endpoint **result)
{
    struct meeting *meeting = collective_meet(local, MAKING_INTERCOMM, leader);
    comm_agree_on_context(local, meeting);
    struct leader_news verdict = {0};
    if (local->rank == leader)
        verdict = negotiate(local->comm, link);
    tell_group(local, meeting, leader, span_of_bytes(&verdict, sizeof verdict));
    if (verdict.side) {
        tell_group(local, meeting, leader, list_of_members(verdict.side->remote->group));
        *result = &verdict.side->endpoints[local->rank];
    }
    meeting_leave(meeting, local->comm);
    return verdict.error;
}

struct leader_link leader_link_to(struct rank *rank, int other_world_rank)
{
    int own = rank->process.index;
    struct group draft = {0};
    group_add(&draft, (int)min_int64(own, other_world_rank));
    group_add(&draft, (int)max_int64(own, other_world_rank));
    struct group *pair = group_finish(&draft, &rank->world->groups);
    struct endpoint *endpoint = comm_assemble(rank, pair);
    group_unref(pair);
    return (struct leader_link){endpoint, 1 - endpoint->rank, MPI_SUCCESS};
}
