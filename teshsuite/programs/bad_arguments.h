// The table that runs/bad_arguments.sh makes from the declarations of the MPI functions.
#pragma once

#include <mpi.h>
#include <stdint.h>

enum { MAX_PARAMETERS = 13 };

struct parameter {
    const char *type; // without const, as in "int", "MPI_Comm *" or "MPI_Aint[]"
    const char *name;
};

struct function {
    const char *name;
    int (*call)(const intptr_t *values);
    struct parameter parameters[MAX_PARAMETERS + 1]; // the last is all zeros
};

// The last is all zeros.
extern const struct function functions[];
