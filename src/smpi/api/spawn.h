/* More ranks of the running program. They start from its clean data, with their own arguments and
 * their own MPI_COMM_WORLD, and are numbered in the simulation after those that were there. */
#pragma once

#include "smpi/api/intercomms.h"

/* The arguments of MPI_Comm_spawn_multiple, which are read at the root only. */
struct spawn_order {
    int count;
    const char *const *commands;
    char **const *arguments; /* may be null, and so may each list */
    const int *ranks;
    const MPI_Info *infos;
    bool is_multiple;
};

/* What one command starts. */
struct application {
    struct program program;
    char *directory; /* null for that of the launcher */
    int *number;     /* MPI_APPNUM, at an address that programs may keep */
    int first_rank;  /* in the simulation */
    struct brood *brood;
};

/* Null for a rank that the launcher started. */
const struct application *application_of(const struct rank *rank);
const int *application_number(const struct rank *rank);

int call_spawn(struct call *call, struct spawn_order order, int root, struct endpoint **result,
               int *error_codes);
/* The part of MPI_Init in which a spawned rank meets its parents. */
int call_meet_parents(struct call *call);
MPI_Comm parent_handle(const struct call *call);
