/* A communicator is one object for all its members. Each of them holds a small endpoint of it.
 *
 * An intercommunicator is one such object for each of its two sides, and a third, hidden, over
 * both, on which they make other communicators. */
#pragma once

#include "smpi/core/group.h"
#include "smpi/core/match.h"
#include "smpi/core/world.h"

/* Collectives have a channel of their own, which no wildcard of the program's can reach. */
enum channel { CHANNEL_PROGRAM, CHANNEL_COLLECTIVE, CHANNELS };

/* That a rank may be a member of at once. Real libraries stop here or sooner, and a program that
 * gets this far forgets to free them. */
enum { MAX_COMMUNICATORS = 1 << 16 };

struct mailbox {
    struct match_queue receives, messages;
};

struct endpoint {
    struct comm *comm;
    struct rank *owner;
    int rank, host;
    int handle; /* what the program calls it */
    struct mailbox mailboxes[CHANNELS];
    struct meeting *next_meeting;
    struct errhandler *errhandler; /* the API's; null for the run's default */
    char *name;
    struct info *hints;
};

/* What the members of one collective call share. The first to come fills it in. */
struct meeting {
    struct meeting *next; /* null until somebody has come */
    int joined, left;
    int tag; /* distinct among the calls in progress */
    int operation, root;
    struct call_terms {
        int64_t bytes;
        int reduction, form;
    } terms; /* see api/diagnosis/agreement.h */
    const struct rank *first;
    struct call_site first_site;
    const void *plan;
    void *shared;
};

struct comm {
    struct world *world;
    struct group *group;
    int size, peer_count;
    struct endpoint *peers; /* whom the ranks in its messages name: its own, or the remote side's */
    int64_t references;     /* members, and requests and messages that they made */
    struct locality *locality; /* one block, which the collectives make when they need it */
    /* Null but in a side of an intercommunicator, whose members are those of `both` from
     * `first_in_both` on. */
    struct comm *remote, *both;
    struct comm *within; /* the side as an intracommunicator, made when a collective needs it */
    int first_in_both;
    bool is_too_many;               /* some member was at MAX_COMMUNICATORS */
    struct map disputed;            /* the tags of broadcasts on whose size the members differ */
    struct comm_topology *topology; /* may be null */
    struct list_node in_world;
    struct endpoint endpoints[];
};

/* Takes over the reference to the group. Starts with a reference for each member. */
struct comm *comm_create(struct world *world, struct group *group);
/* The same for two disjoint groups. Returns the side of the first. */
struct comm *intercomm_create(struct world *world, struct group *first, struct group *second);
/* A side lasts as long as the other has references. */
void comm_destroy(struct comm *comm);

/* A member of an intercommunicator, in an intracommunicator of its own side and in one of both. */
struct endpoint *endpoint_among_side(struct endpoint *endpoint);

static inline struct endpoint *endpoint_among_all(struct endpoint *endpoint)
{
    const struct comm *comm = endpoint->comm;
    return comm->remote ? &comm->both->endpoints[comm->first_in_both + endpoint->rank] : endpoint;
}

/* The rank's endpoint in MPI_COMM_WORLD. */
static inline struct endpoint *comm_world(const struct rank *rank)
{
    return rank->in_world;
}

static inline void comm_unref(struct comm *comm)
{
    if (--comm->references == 0)
        comm_destroy(comm);
}

/* The meeting of this member's next collective call. O(1), however far ahead of the others it
 * is. */
struct meeting *meeting_join(struct endpoint *endpoint);
void meeting_leave(struct meeting *meeting, struct comm *comm);
/* Ends the run: "rank 2 ... <what> rank 0, which called MPI_Bcast at app.c:12<theirs>". */
_Noreturn void meeting_refuse(const struct meeting *meeting, struct rank *rank, const char *what,
                              const char *theirs) RARELY_CALLED;
