/* The numbers of a cluster's hosts, written as in "0-3,8,10-11". A host's index is its position in
 * that list. Space and time depend on the number of ranges, not of hosts. */
#pragma once

#include "base/vector.h"

struct radical_range {
    int first, count, first_index;
};

struct radical {
    VECTOR(struct radical_range) ranges, ascending; /* as written; sorted by number */
    int count;
};

/* Returns null, or what is wrong with the text. Free the radical either way. */
const char *radical_parse(struct radical *radical, const char *text, int max_count);
void radical_free(struct radical *radical);

int radical_number(const struct radical *radical, int index);
/* -1 if the number is not listed. */
int radical_index(const struct radical *radical, int64_t number);
