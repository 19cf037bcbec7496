/* What the choice of an algorithm may depend on. Every rank of a call finds the same facts, except
 * for the sizes of gatherv, scatterv, alltoallv and alltoallw, of which each sees only its own. */
#pragma once

#include "smpi/colls/coll.h"

/* What may be true of a call. An algorithm's needs and a rule's conditions are sets of these. */
enum trait {
    POWER_OF_TWO = 1 << 0,
    TWO_RANKS = 1 << 1,
    EVEN_RANKS = 1 << 2,
    GRID_2D = 1 << 3,
    GRID_3D = 1 << 4,
    COMMUTATIVE = 1 << 5,
    PREDEFINED_OP = 1 << 6,
    PREDEFINED_TYPE = 1 << 7, /* of a reduction */
    AN_ELEMENT_EACH = 1 << 8, /* at least the largest power of two within the number of ranks */
    EQUAL_COUNTS = 1 << 9,    /* of a reduce_scatter */
    IN_PLACE = 1 << 10,       /* of an alltoall */
    NO_DATA = 1 << 11,        /* as every rank can tell; never of a barrier */
    WHOLE_COMMUNICATOR =
        1 << 12,          /* not a stage of a two-level algorithm; the next three imply it */
    TWO_LEVELS = 1 << 13, /* several hosts, of which some hold several ranks */
    EQUAL_HOSTS = 1 << 14,
    CONSECUTIVE = 1 << 15, /* the ranks of each host follow each other */
};

enum {
    FIGURE_BYTES,    /* of the vector, or of the mean block */
    FIGURE_TOTAL,    /* bytes of the vector, or of a block for each rank */
    FIGURE_ELEMENTS, /* the same in elements, for reductions and allgatherv; else in bytes */
    FIGURE_RANKS,
    FIGURE_HOSTS,
    FIGURE_PER_HOST, /* 0 if hosts hold unequal numbers of ranks */
    FIGURES
};

struct call_facts {
    unsigned traits; /* but for the grids, which are worked out when they are asked for */
    int64_t figures[FIGURES];
};

/* For a step of another call, `is_step` leaves out the sizes on which ranks could disagree. */
struct call_facts facts_of(const struct coll *coll, enum coll_operation operation,
                           const struct coll_args *args, bool is_step);
/* Those of some traits that a call lacks. */
unsigned facts_lack(const struct call_facts *facts, unsigned traits);

struct trait_name {
    enum trait trait;
    const char *condition; /* in a rule file; may be null */
    const char *need;      /* after "it needs"; null if users need not know */
};

/* Ends with a zero trait. */
extern const struct trait_name trait_names[];
/* The words for the first of some needs that has any, or null. */
const char *need_description(unsigned needs);
