/* The user's choice of algorithms, ready for use. */
#pragma once

#include "base/command_line.h"
#include "smpi/colls/automatic.h"
#include "smpi/colls/rules.h"

/* What a name stands for. */
struct choice {
    const struct algorithm *algorithm; /* may be null */
    struct selector *selector;         /* chooses when there is no algorithm, or it cannot serve */
};

struct selection {
    /* For an automatic operation, this serves the steps of other calls. */
    struct choice configured[COLL_OPERATIONS];
    unsigned automatic_operations;
    struct selector *general;
    struct selector builtin[BUILTIN_SELECTORS]; /* each is read when it is first used */
    VECTOR(struct selector *) from_files;
    struct map steps; /* choices, by operation and by the address of their name */
    VECTOR(struct choice *) step_choices;
    struct automatic automatic;
};

/* Fills zeroed memory from smpi/coll-selector and the keys of the operations. The names of rule
 * files start from `directory`, which may be null. Destroy it even if this fails. */
bool selection_init(struct selection *selection, const struct launch *launch, const char *directory,
                    struct diag *diag);
void selection_destroy(struct selection *selection);

/* Requires a lasting text that names an algorithm of the operation, or a built-in selector. O(1)
 * from the second time on. */
const struct choice *selection_named(struct selection *selection, enum coll_operation operation,
                                     const char *name);
/* Never null: where a selector has no rule that serves, mpich4 has. */
const struct algorithm *selection_resolve(struct selection *selection, const struct choice *choice,
                                          enum coll_operation operation,
                                          const struct call_facts *facts);

/* The names of the algorithms that can serve a call. The caller frees the text. */
char *usable_algorithm_names(enum coll_operation operation, const struct call_facts *facts);
