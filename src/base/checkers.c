#include "base/checkers.h"

#include <string.h>

/* Valgrind promises never to change these numbers. */
enum valgrind_request {
    RUNNING_ON_VALGRIND = 0x1001,
    COUNT_ERRORS = 0x1201,
    REGISTER_STACK = 0x1501,
    CHANGE_SILENCE = 0x1801,
    MAKE_DEFINED = ('M' << 24 | 'C' << 16) + 2,
};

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

bool checker_is_memcheck(void)
{
    return ask_valgrind(MAKE_DEFINED, 0, 0) != 0;
}

void checker_note_stack(const char *bottom, size_t bytes)
{
    ask_valgrind(REGISTER_STACK, (uintptr_t)bottom, (uintptr_t)bottom + bytes - 1);
}

void checker_note_defined(const void *start, size_t bytes)
{
    ask_valgrind(MAKE_DEFINED, (uintptr_t)start, bytes);
}

void checker_silence(bool is_silent)
{
    ask_valgrind(CHANGE_SILENCE, is_silent ? 1 : UINTPTR_MAX, 0);
}

size_t checker_error_count(void)
{
    return ask_valgrind(COUNT_ERRORS, 0, 0);
}

NOT_SANITIZED bool equal_unchecked(const void *first, const void *second, size_t bytes)
{
    if (!checker_is_sanitizer())
        return memcmp(first, second, bytes) == 0;
    const char *a = first;
    const char *b = second;
    char differences = 0;
    for (size_t i = 0; i < bytes; i++)
        differences = (char)(differences | (a[i] ^ b[i]));
    return differences == 0;
}
