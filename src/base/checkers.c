#include "base/checkers.h"

enum valgrind_request { RUNNING_ON_VALGRIND = 0x1001 };

/* Valgrind knows this sequence, which on a real processor does nothing and yields 0. */
static uintptr_t ask_valgrind(enum valgrind_request request, uintptr_t first, uintptr_t second)
{
    volatile uintptr_t words[6] = {request, first, second};
    uintptr_t answer = 0;
    __asm__ volatile(
        "rolq $3, %%rdi; rolq $13, %%rdi; rolq $61, %%rdi; rolq $51, %%rdi; xchgq %%rbx, %%rbx"
        : "+d"(answer)
        : "a"(words)
        : "cc", "memory");
    return answer;
}

bool checker_is_valgrind(void)
{
    return ask_valgrind(RUNNING_ON_VALGRIND, 0, 0) != 0;
}
