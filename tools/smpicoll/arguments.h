/* smpicoll's command line. */
#pragma once

#include "study.h"

/* Null for those that are not wanted. */
struct output_paths {
    const char *table, *page, *rules, *open_mpi_rules;
};

/* Fills zeroed memory, and loads the platform for each rank count. `words` ends with null. */
bool arguments_parse(struct study *study, struct output_paths *paths, char *const *words,
                     struct diag *diag);
