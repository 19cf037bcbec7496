/* AddressSanitizer and Valgrind, which must be told of our stacks and kept from our swaps. We are
 * usually built with neither, and find out at run time whether one is there. */
#pragma once

#include "base/util.h"

/* For code that reads a program's memory whole, with the sanitizer's guards in it. It matters only
 * when Maquette itself is built with the sanitizer. */
#define NOT_SANITIZED __attribute__((no_sanitize_address))

/* From the sanitizer's interface. They are null without it. */
#define SANITIZER __attribute__((weak, visibility("default")))
SANITIZER void __asan_handle_no_return(void);
SANITIZER void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);
SANITIZER void *__asan_get_current_fake_stack(void);
SANITIZER void *__asan_addr_is_in_fake_stack(void *stack, void *address, void **start, void **end);
SANITIZER void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t bytes);
SANITIZER void __sanitizer_finish_switch_fiber(void *saved, const void **bottom, size_t *bytes);
SANITIZER void __sanitizer_set_death_callback(void (*callback)(void));
SANITIZER void __lsan_ignore_object(const void *block);
SANITIZER void __lsan_register_root_region(const void *start, size_t bytes);

static inline bool checker_is_sanitizer(void)
{
    return UNLIKELY(__asan_handle_no_return != NULL);
}

bool checker_is_valgrind(void);
/* Its default tool, as against its profilers. */
bool checker_is_memcheck(void);

/* These do nothing, and give 0, without Valgrind. */
void checker_note_stack(const char *bottom, size_t bytes);
void checker_note_defined(const void *start, size_t bytes);
void checker_silence(bool is_silent); /* in pairs */
size_t checker_error_count(void);

/* As memcpy() and !memcmp(), which the sanitizer replaces, for memory that holds its guards. */
static inline void copy_unchecked(void *to, const void *from, size_t bytes)
{
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}

bool equal_unchecked(const void *first, const void *second, size_t bytes);
