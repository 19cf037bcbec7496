/* A hostfile: one host per line, as "name", "name:4" or "name slots=4", with # comments. */
#pragma once

#include "platform/platform.h"

struct hostfile_entry {
    char *name; /* first, for a name table */
    int slots;
    long line;
    int host; /* set once the name is found in a platform */
};

struct hostfile {
    const char *name; /* for messages */
    VECTOR(struct hostfile_entry) entries;
};

/* Set `name`, and zero the rest. On success there is at least one entry. */
bool hostfile_read(struct hostfile *hostfile, FILE *file, struct diag *diag);
bool hostfile_find_hosts(struct hostfile *hostfile, const struct platform *platform,
                         struct diag *diag);
void hostfile_destroy(struct hostfile *hostfile);
