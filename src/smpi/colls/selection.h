/* The user's choice of algorithms, ready for use. */
#pragma once

#include "smpi/colls/selectors.h"

/* What a choice may depend on. */
struct call_facts {
    int ranks;
    unsigned traits;
    int64_t bytes, count; /* as in a rule */
};

struct choice {
    const struct rule *rule;
    const struct algorithm *algorithm;
};

struct selection {
    struct operation_choices {
        const struct algorithm *forced; /* may be null */
        bool skips_empty_calls;
        VECTOR(struct choice) choices;
    } operations[COLL_OPERATIONS];
};

/* Fills zeroed memory from smpi/coll-selector and the keys of the operations. */
bool selection_init(struct selection *selection, const struct config *config, struct diag *diag);
void selection_destroy(struct selection *selection);

/* The forced algorithm if it can serve the call, or else the selector's. */
const struct algorithm *selection_choose(const struct selection *selection,
                                         enum coll_operation operation,
                                         const struct call_facts *facts);

/* The names of the algorithms whose needs these traits meet. The caller frees the text. */
char *selection_usable_names(enum coll_operation operation, unsigned traits);
