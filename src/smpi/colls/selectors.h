/* A selector is a table of rules. The first rule whose conditions hold, and whose algorithm can
 * serve the call, wins; the last rule of each operation has neither conditions nor needs. */
#pragma once

#include "smpi/colls/algorithms.h"

struct rule {
    enum coll_operation operation;
    const char *algorithm;
    unsigned when;               /* traits */
    int ranks_below, ranks_from; /* 0 sets no bound */
    int64_t bytes_below; /* of the whole result for allgather(v) and reduce_scatter; otherwise of
                            one rank's block or vector */
    int64_t count_below; /* the same, in elements */
};

struct selector {
    const char *name;
    bool skips_empty_calls;
    const struct rule *rules; /* up to a null algorithm */
};

/* Ends with a null name. */
extern const struct selector selectors[];
