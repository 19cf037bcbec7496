/* One change of -set: what it names, and what it makes of a value. */
#pragma once

#include <stdbool.h>

struct change {
    const char *typed, *value;
    char *pattern; /* null for a parameter */
    char *name;    /* of the attribute or parameter */
    bool is_used;
    char *obstacle; /* why it did not apply to something that the pattern names */
};

bool change_names(const struct change *change, const char *id);
/* Whether an element with those attributes has the change's. If not, the reason is noted. */
bool change_fits(struct change *change, const char *element, const char *id, const char *required,
                 const char *optional);
/* The caller frees it. Null, with the reason noted, if the change cannot apply. */
char *change_value(struct change *change, const char *id, const char *old);
