/* Boost.Context's two primitives. Its header is C++, but their linkage is C.
 * A switch also carries the floating-point rounding mode and exception masks. */
#pragma once

#include <stddef.h>

struct context;

struct context_transfer {
    struct context *from; /* the context that has just been suspended */
    void *data;
};

struct context *make_fcontext(void *stack_top, size_t bytes,
                              void (*entry)(struct context_transfer));
struct context_transfer jump_fcontext(struct context *to, void *data);
