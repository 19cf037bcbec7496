/* Chooses an algorithm by timing them all, once for each kind of call. Calls are of one kind if
 * they have the same operation, root and traits, sizes within the same quarter of an octave, and
 * communicators whose ranks are grouped alike on hosts, with like routes between those. */
#pragma once

#include "report/findings.h"
#include "smpi/colls/algorithms.h"

struct verdict {
    const struct choice *choice;
    const struct algorithm *algorithm;
    char *text; /* what won, and what was skipped and why */
};

struct automatic {
    struct map by_kind;
    VECTOR(struct verdict *) verdicts; /* in the order in which they were reached */
};

/* Takes no simulated time, and touches no buffer. The verdict lasts as long as the selection. */
const struct verdict *automatic_choose(const struct coll *coll, enum coll_operation operation,
                                       const struct coll_args *args,
                                       const struct call_facts *facts);
void automatic_describe(const struct automatic *automatic, struct findings *findings);
void automatic_destroy(struct automatic *automatic);
