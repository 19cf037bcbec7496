/* Why a binary cannot be simulated. */
#pragma once

#include "base/diag.h"
#include "base/text.h"

/* Refuses a program that holds an MPI library of its own. Any other may be a launcher. */
bool binary_check(const text_list *command, struct diag *diag);

/* For a command that ended as the loader ends one, before any simulation: tells what the program
 * lacks, which may be the argument of a launcher. False if no such program is found. */
bool binary_explain_no_start(const text_list *command, struct diag *diag);
