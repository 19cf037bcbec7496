/* What tools/fuzz feeds: one target for each of our parsers. A target aborts if its parser refuses
 * an input without a message, or accepts one and gives something that cannot be used. */
#pragma once

#include "base/util.h"

struct fuzz_input {
    const char *text; /* followed by a zero, and may hold others */
    size_t bytes;
};

struct fuzz_target {
    const char *name;
    bool (*accepts)(struct fuzz_input input);
    const char *seeds[8]; /* valid inputs, and past findings; those left over are null */
};

/* Ends with a null name. */
extern const struct fuzz_target fuzz_targets[];
