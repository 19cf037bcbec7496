/* Boost.Context's two primitives. Its header is C++, but their linkage is C.
 * A switch also carries the floating-point rounding mode and exception masks. */
#pragma once

#include "base/util.h"

struct context;

struct context_transfer {
    struct context *from; /* the context that has just been suspended */
    void *data;
};

struct context *make_fcontext(void *stack_top, size_t bytes,
                              void (*entry)(struct context_transfer));
struct context_transfer jump_fcontext(struct context *to, void *data);

/* jump_fcontext() comes back with a jump. Entered by a call, it would leave the processor's stack
 * of return addresses one too deep, and every return that follows a switch would be mispredicted.
 * So it is entered by a jump too. Only for functions that also make calls, and thus use no red
 * zone. */
static ALWAYS_INLINE struct context_transfer context_jump(struct context *to, void *data)
{
    struct context_transfer transfer;
    __asm__ volatile("lea 1f(%%rip), %%rax\n\t"
                     "push %%rax\n\t"
                     "jmp jump_fcontext@PLT\n"
                     "1:"
                     : "=a"(transfer.from), "=d"(transfer.data), "+D"(to), "+S"(data)
                     : "X"(jump_fcontext)
                     : "rcx", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
                       "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13",
                       "xmm14", "xmm15", "cc", "memory");
    return transfer;
}
