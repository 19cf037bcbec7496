/* The table of algorithms. A name is a row: a pattern, its parameters and its needs. */
#pragma once

#include "smpi/colls/patterns.h"

/* What may be true of a call. An algorithm's needs and a selector's conditions are sets of
 * these. */
enum trait {
    POWER_OF_TWO = 1 << 0,
    COMMUTATIVE = 1 << 1,
    EQUAL_COUNTS = 1 << 2,
    WHOLE_COMMUNICATOR = 1 << 3, /* not a stage of a two-level algorithm */
    TWO_LEVELS = 1 << 4,         /* several hosts, of which some hold several ranks */
    PREDEFINED_OP = 1 << 5,
    PREDEFINED_TYPE = 1 << 6,
    AN_ELEMENT_EACH = 1 << 7, /* at least the largest power of two within the number of ranks */
    IN_PLACE = 1 << 8,
    NO_DATA = 1 << 9, /* as every rank can tell; a barrier and an allreduce never have this */
};

struct algorithm {
    unsigned operations; /* a bit for each that it serves */
    const char *name;
    coll_function *run;
    struct variant variant;
    unsigned needs;
    const char *description;
};

/* Ends with a null name. */
extern const struct algorithm algorithms[];

static inline bool algorithm_serves(const struct algorithm *algorithm,
                                    enum coll_operation operation)
{
    return algorithm->operations >> operation & 1;
}

/* 0 if it can serve a call that has these traits. */
static inline unsigned algorithm_unmet_needs(const struct algorithm *algorithm, unsigned traits)
{
    return algorithm->needs & ~traits;
}

/* Null if the operation has no such algorithm. */
const struct algorithm *algorithm_find(enum coll_operation operation, const char *name);
const char *operation_name(enum coll_operation operation);
/* Such as "a power of two", for the first of some needs. Null if users need not know of any. */
const char *need_description(unsigned needs);
