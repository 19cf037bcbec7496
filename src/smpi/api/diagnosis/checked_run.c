#include "smpi/api/diagnosis/checked_run.h"

#include "base/checkers.h"
#include "process/libc/interpose.h"

#include <sys/auxv.h>

static bool is_running;

static void name_culprit(void)
{
    if (process_resident)
        process_fail(EXIT_RUN_FAILED, "was stopped by the sanitizer, whose report is above");
}

static bool is_in_executable(const void *address)
{
    Dl_info theirs;
    Dl_info executable;
    return dladdr(address, &theirs) && dladdr((const void *)getauxval(AT_PHDR), &executable) &&
           theirs.dli_fbase == executable.dli_fbase;
}

bool checked_run_prepare(struct diag *diag)
{
    if (!checker_is_sanitizer())
        return true;
    /* Its state would be among the globals, and each rank would get a copy. */
    if (is_in_executable(__asan_handle_no_return)) {
        diag_error(diag, COMMAND_LINE, "the program has AddressSanitizer linked in statically");
        return diag_hint(diag, "link it with smpicc and without -static-libasan; clang alone needs "
                               "-shared-libasan");
    }
    is_running = true;
    __sanitizer_set_death_callback(name_culprit);
    return true;
}

static void keep_copy(const void *start, const void *end)
{
    size_t bytes = (uintptr_t)end - (uintptr_t)start;
    copy_unchecked(memory_allocate(bytes), start, bytes);
}

/* To catch their use after a return, the sanitizer may keep variables in a "fake stack". It cannot
 * list the frames there, only say whether an address is in a live one. */
static void keep_fake_frames(void)
{
    enum { LEAST_FRAME_BYTES = 64, MOST_BYTES = 12 << 20 };
    char *stack = __asan_get_current_fake_stack();
    void *start = NULL;
    void *end = NULL;
    for (size_t at = 0; stack && at < MOST_BYTES; at += LEAST_FRAME_BYTES)
        if (stack + at >= (char *)end &&
            __asan_addr_is_in_fake_stack(stack, stack + at, &start, &end))
            keep_copy(start, end);
}

void checked_run_note_exit(const struct rank *rank)
{
    void **here = NULL;
    __builtin_unwind_init(); /* puts the callers' registers on the stack too */
    __asm__ volatile("mov %%rsp, %0" : "=r"(here));
    const char *bottom = rank->actor.stack.bottom;
    void **top = (void **)(bottom + rank->world->sim.stacks.stack_bytes);
    if (!checker_is_sanitizer() || (const char *)here < bottom || here > top)
        return;
    keep_copy(here, top);
    keep_fake_frames();
}

void checked_run_note_success(void)
{
    is_running = false;
}

int __lsan_is_turned_off(void);
void __asan_unregister_globals(const void *globals, size_t count);

INTERPOSED int __lsan_is_turned_off(void)
{
    return is_running;
}

/* The first rank to exit would take the guards from the globals of all. */
INTERPOSED void __asan_unregister_globals(const void *globals, size_t count)
{
    if (!is_running)
        REAL(__asan_unregister_globals)(globals, count);
}
