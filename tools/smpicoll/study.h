/* What smpicoll is asked, and what it finds: a contest for each operation, rank count and size. */
#pragma once

#include "platform/machine.h"
#include "smpi/colls/contest.h"

typedef VECTOR(int64_t) number_list;

/* One rank count on the platform. */
struct venue {
    text_list words; /* of its launch */
    struct launch launch;
    struct machine machine;
    struct selection selection;
    struct bench bench;
};

/* One operation at one venue. */
struct series {
    enum coll_operation operation;
    const struct venue *venue;
    int ranks;
    struct contest *contests; /* one for each size */
};

struct study {
    VECTOR(enum coll_operation) operations;
    number_list sizes;             /* rising */
    VECTOR(struct venue *) venues; /* by rising rank count */
    int width;                     /* how many trials at a time; 0 for one on each core */
    VECTOR(struct series) series;  /* by operation, then by venue */
};

/* Returns 0, or the signal that interrupted it. Reports a trial that dies in `diag`. */
int study_run(struct study *study, struct diag *diag);

/* What a program that reads MPI_Wtime() around the call finds; NaN if it was not timed. */
double entrant_seconds(const struct contest *contest, const struct entrant *entrant);
/* The entrants that were timed, fastest first. The caller frees the list. */
typedef VECTOR(const struct entrant *) ranking;
ranking contest_ranking(const struct contest *contest);

/* The size from which a rule should follow contest `index` and not the one before it. */
int64_t study_first_size(const struct study *study, size_t index);
/* Likewise the rank count, for a series and the one before it of the same operation. */
int series_first_ranks(const struct study *study, const struct series *series);
