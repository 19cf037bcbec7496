/* Why a binary cannot be simulated. */
#pragma once

#include "base/diag.h"

/* Refuses a program that holds an MPI library of its own. Any other may be a launcher. */
bool binary_check(const char *name, struct diag *diag);

/* For a program that ended as the loader ends one, before any simulation: tells what it lacks.
 * False if that is nothing. */
bool binary_explain_no_start(const char *name, struct diag *diag);
