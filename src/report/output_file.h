/* A file that is opened before the work starts, and appears whole or not at all.
 *
 * What is written goes to a draft in the same folder, which replaces the file in one step. Until
 * then an earlier file of that name is untouched. A pipe or a device is written directly. */
#pragma once

#include "base/diag.h"

#include <stdio.h>

/* All zeros is closed. */
struct output_file {
    FILE *stream;
    char *path;   /* as it was given */
    char *target; /* absolute, and past any link; null when there is no draft */
    char *draft;
    bool is_draft_named; /* the file system cannot hold a file without a name */
};

/* Whether the path is written to as it is, and not replaced. */
bool output_is_direct(const char *path);
/* The file that would be replaced: absolute, and past any link. Null, with errno, if its folder
 * does not exist. The caller frees it. */
char *output_target(const char *path);

/* Fails, with a message, if the path cannot be written. */
bool output_open(struct output_file *file, const char *path, struct diag *diag);
/* Closes it and puts it in place. Fails, with a message, if any write has failed. */
bool output_commit(struct output_file *file, struct diag *diag);
/* Closes it and drops the draft. Does nothing to a closed file. */
void output_discard(struct output_file *file);
