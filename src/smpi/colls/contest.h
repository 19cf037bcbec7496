/* All the names that a user could force for one call, to be timed against each other. */
#pragma once

#include "smpi/colls/trial.h"

struct entrant {
    const char *name;
    const struct choice *choice;
    const struct algorithm *algorithm; /* what it runs; null if it refuses */
    unsigned unmet_needs;
    int twin; /* the first entrant that runs the like, which may be itself */
    struct trial_result result;
};

struct contest {
    struct bench *bench;
    struct trial_call call;
    struct call_facts facts;
    VECTOR(struct entrant) entrants; /* the algorithms, then the selectors */
};

void contest_open(struct contest *contest, struct bench *bench, const struct trial_call *call);
void contest_destroy(struct contest *contest);

/* Whether an entrant must still be tried. It may instead take the result of its twin, if that has
 * one by now. */
bool contest_settle(struct contest *contest, struct entrant *entrant);
struct trial_result contest_try(const struct contest *contest, const struct entrant *entrant,
                                double deadline);
/* Whether `a` was timed, and is faster by more than rounding than `b`, which may be null. */
bool entrant_beats(const struct entrant *a, const struct entrant *b);
/* The first of the fastest; null if none was timed. */
const struct entrant *contest_winner(const struct contest *contest);
/* Such as "it needs a power of two"; null for one that was timed, or was only too slow. The caller
 * frees the text. */
char *entrant_excuse(const struct entrant *entrant);
