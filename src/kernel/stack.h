/* Stacks for contexts: lazily committed slices of a few large mappings, each above a guard. */
#pragma once

#include "base/vector.h"

/* From best to last resort. A pool steps down when the system refuses a method. */
enum stack_guard {
    GUARD_MARKER,   /* faults, and costs no mapping; needs Linux 6.13 */
    GUARD_MPROTECT, /* faults, and costs two of the process's limited mappings */
    GUARD_CANARY,   /* ordinary memory that must stay zero: see stack_overflowed() */
    GUARD_NONE,
};

struct stack {
    char *bottom;
    bool has_canary;
};

/* Set the first three fields, and zero the rest. Sizes are multiples of a page. */
struct stack_pool {
    size_t stack_bytes, guard_bytes;
    enum stack_guard guard;
    size_t made, unused_slices;
    VECTOR(char *) mappings;
    VECTOR(struct stack) spare;
};

struct stack stack_acquire(struct stack_pool *pool);
/* The stack stays usable until the next stack_acquire(). */
void stack_release(struct stack_pool *pool, struct stack stack);
void stack_pool_destroy(struct stack_pool *pool);

/* Whether something was written just below a stack that has a canary. */
bool stack_overflowed(struct stack stack);
