/* A selector is a list of rules for each operation, read from the format that docs/collectives.md
 * describes. The first rule whose conditions hold, and whose algorithm can serve the call, wins. */
#pragma once

#include "base/text.h"
#include "smpi/colls/algorithms.h"

#include <stdio.h>

enum { RULES_FORMAT = 1, MAX_RULES = 100000 };

/* Those that come with Maquette, from selectors/. */
enum builtin_selector {
    SELECTOR_MPICH4,
    SELECTOR_DEFAULT,
    SELECTOR_MPICH,
    SELECTOR_OMPI,
    SELECTOR_MVAPICH2,
    SELECTOR_IMPI,
    BUILTIN_SELECTORS
};

struct selector_source {
    const char *name, *description, *text;
};

extern const struct selector_source selector_sources[BUILTIN_SELECTORS];
/* BUILTIN_SELECTORS if there is none of that name. */
enum builtin_selector selector_find(const char *name);

struct criteria {
    unsigned with, without; /* traits */
    struct bounds {
        int64_t lowest, highest;
    } figures[FIGURES];
};

struct rule {
    struct criteria conditions;
    const struct algorithm *algorithm; /* if null, the choice is left to: */
    enum builtin_selector delegate;
};

/* All zeros has no rules. */
struct selector {
    VECTOR(struct rule) rules[COLL_OPERATIONS];
    VECTOR(struct algorithm *) staged; /* two-level algorithms whose stages a rule has named */
    bool is_read;
};

/* Destroy the selector even if this fails. */
bool selector_read(struct selector *selector, FILE *file, const char *name, struct diag *diag);
void selector_destroy(struct selector *selector);

bool criteria_hold(const struct criteria *conditions, const struct call_facts *facts);

/* Says that an operation has no such algorithm or selector, and offers the nearest. Returns false.
 */
bool refuse_algorithm_name(enum coll_operation operation, const char *name, struct place where,
                           struct diag *diag);
