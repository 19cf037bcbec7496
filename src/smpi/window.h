/* Windows of one-sided communication. A window is one object for all its members, over a
 * communicator of its own, whose endpoints hold the members' handles, names and error handlers. */
#pragma once

#include "smpi/core/comm.h"
#include "smpi/core/info.h"
#include "smpi/gate.h"

/* What lets a member reach the others now. */
enum epoch {
    EPOCH_NONE,
    EPOCH_AFTER_FENCE, /* becomes the next with an access, but may also give way to any other */
    EPOCH_FENCE,
    EPOCH_GROUP,
    EPOCH_LOCKS,
    EPOCH_LOCK_ALL,
};

/* Accesses that still need their origin's buffers, and those not yet known to have had effect. */
enum completion { COMPLETION_LOCAL, COMPLETION_REMOTE, COMPLETIONS };

struct region {
    uintptr_t start, end;
};

struct member {
    struct window *window;
    struct endpoint *endpoint;
    char *base;
    int64_t size, unit;
    void *allocation; /* what must be freed with the window */
    struct info *hints;
    VECTOR(struct region) regions; /* of a dynamic window, ascending */
    int empty_regions;

    enum epoch epoch;
    int64_t incomplete[COMPLETIONS];
    struct group *access_group;
    int locks, exclusive_locks;
    bool is_past_gate;      /* of the window, for all its members */
    bool is_exposed;        /* between a post and a wait */
    int awaited_origins;    /* that have not completed since that post */
    struct gate lock;       /* on its own memory */
    const void *sync_place; /* in the program, of its last MPI_Win_sync */
};

struct window {
    struct comm *comm;
    int flavor;
    int error; /* why it could not be made */
    int references;
    int first_with_memory;
    /* Keeps the holders of exclusive locks apart from those who lock all, at a cost of O(1). */
    struct gate gate;
    struct map lines; /* see window_access.h */
    struct member members[];
};

struct window_shape {
    int flavor;
    void *base;
    int64_t size, unit;
    size_t alignment; /* of memory that the window allocates: a power of two */
};

/* Collective. Returns an error class, which is the same for all. */
int window_create(struct endpoint *parent, const struct window_shape *shape, struct member **made);
/* Collective, and outside any epoch. */
void window_free(struct member *member);
/* Collective: waits for the member's accesses to have had effect, then for the other members. */
void window_meet(struct member *member);

/* False if the bytes overlap a region, or if no region starts there. O(regions). */
bool window_attach(struct member *member, const void *base, int64_t bytes);
bool window_detach(struct member *member, const void *base);
/* O(log regions). */
bool window_is_attached(const struct member *member, uintptr_t address);
