/* Which members of a communicator share a host. The simulator knows the placement, so finding out
 * costs no simulated time. One copy serves all the members. */
#pragma once

#include "smpi/colls/coll.h"

/* Hosts are numbered in the order of their lowest ranks, which are their leaders. */
struct locality {
    int hosts;
    int *leaders;
    int *by_host;               /* all the ranks, host after host, ascending */
    int *host_start;            /* in `by_host`, and one more for the end */
    int *host_of, *position_of; /* of each rank; the position is within its host */
    int per_host;               /* 0 if hosts hold unequal numbers */
    bool is_consecutive;        /* `by_host` is the order of ranks */
    uint64_t signature;         /* see automatic.c; 0 until it is needed */
};

/* O(size) the first time, then O(1). */
struct locality *locality_of(struct comm *comm);

/* A rank's view of the two levels of a whole communicator. */
struct levels {
    const struct locality *locality;
    struct coll host;
    struct coll leaders; /* its rank is the number of the host; only a leader may talk on it */
    bool leads;
};

struct levels levels_of(const struct coll *coll);
/* Between blocks in the order of ranks, and a stage that has them host after host. */
void levels_pack(struct coll *coll, const struct blocks *stage, const struct blocks *blocks);
void levels_unpack(struct coll *coll, const struct blocks *stage, const struct blocks *blocks);
/* The part of such a stage that belongs to one host, as a row. */
struct blocks levels_host_row(const struct levels *levels, const struct blocks *stage, int host);
