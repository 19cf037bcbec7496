/* The table of algorithms. A name is a row: a pattern, its parameters and its needs. */
#pragma once

#include "smpi/colls/facts.h"
#include "smpi/colls/patterns.h"

struct algorithm {
    unsigned operations; /* a bit for each that it serves */
    const char *name;
    coll_function *run;
    struct variant variant;
    unsigned needs;
    const char *description; /* null for one that only rules and other algorithms may name */
};

static inline bool algorithm_serves(const struct algorithm *algorithm,
                                    enum coll_operation operation)
{
    return algorithm->operations & OPERATION_BIT(operation);
}

/* Over those that users may choose for an operation. */
#define for_each_algorithm(algorithm, operation)                                                   \
    for (const struct algorithm *(algorithm) = algorithm_after(NULL, operation); (algorithm);      \
         (algorithm) = algorithm_after(algorithm, operation))
const struct algorithm *algorithm_after(const struct algorithm *previous,
                                        enum coll_operation operation);

/* Null if the operation has no such algorithm. */
const struct algorithm *algorithm_find(enum coll_operation operation, const char *name);
/* Whether two rows send the same messages. */
bool algorithms_are_alike(const struct algorithm *a, const struct algorithm *b);

const char *operation_name(enum coll_operation operation);
/* COLL_OPERATIONS if there is none of that name. */
enum coll_operation operation_find(const char *name);
