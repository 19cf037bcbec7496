#include "process/backtrace.h"

#include "base/checkers.h"
#include "base/private_library.h"
#include "process/image_unwinding.h"
#include "process/images.h"

#include <string.h>

#define UNW_LOCAL_ONLY
#include <libunwind.h>

#define UNWIND_FUNCTIONS(F) F(unw_init_local2) F(unw_step) F(unw_get_reg) F(unw_backtrace)
PRIVATE_LIBRARY(unwind, "libunwind.so.8", UNWIND_FUNCTIONS)

enum { MAX_UNWOUND_FRAMES = 3 * BACKTRACE_DEPTH };

static bool begin(struct backtrace *backtrace)
{
    static bool is_missing;
    *backtrace = (struct backtrace){0};
    struct diag diag = {0};
    bool was_loaded = unwind.unw_step != NULL;
    is_missing = is_missing || !unwind_load(&diag);
    if (!is_missing && !was_loaded)
        images_show_to_object_at(unwind.unw_step);
    diag_print(&diag);
    return !is_missing;
}

/* False if no more frames are wanted. */
static bool add_frame(struct backtrace *backtrace, uintptr_t address)
{
    /* A context's first function returns into make_fcontext(), and nothing lies beyond. */
    enum { MAKE_FCONTEXT_BYTES = 96 };
    if (address - (uintptr_t)make_fcontext < MAKE_FCONTEXT_BYTES)
        return false;
    if (backtrace_is_ours(address))
        return true;
    backtrace->is_cut = backtrace->depth == BACKTRACE_DEPTH;
    if (!backtrace->is_cut)
        backtrace->addresses[backtrace->depth++] = (uintptr_t)image_to_original((void *)address);
    return !backtrace->is_cut;
}

void backtrace_here(struct backtrace *backtrace)
{
    void *returns[MAX_UNWOUND_FRAMES];
    checker_silence(true); /* libunwind tests a page by writing any byte of it to a pipe */
    int count = begin(backtrace) ? unwind.unw_backtrace(returns, MAX_UNWOUND_FRAMES) : 0;
    checker_silence(false);
    for (int i = 0; i < count && add_frame(backtrace, (uintptr_t)returns[i] - 1);)
        i++;
}

/* `registers` stand at an instruction that is yet to run, not just after a call. */
static void unwind_from(struct backtrace *backtrace, unw_context_t *registers)
{
    unw_cursor_t cursor;
    if (!begin(backtrace) || unwind.unw_init_local2(&cursor, registers, UNW_INIT_SIGNAL_FRAME) != 0)
        return;
    checker_silence(true);
    for (int frame = 0; frame < MAX_UNWOUND_FRAMES; frame++) {
        unw_word_t address = 0;
        if (unwind.unw_get_reg(&cursor, UNW_REG_IP, &address) != 0 ||
            !add_frame(backtrace, address - (frame > 0)) || unwind.unw_step(&cursor) <= 0)
            break;
    }
    checker_silence(false);
}

void backtrace_of_context(struct backtrace *backtrace, const struct context *context)
{
    /* What jump_fcontext() leaves on a stack, above the floating-point state. */
    static const int saved[] = {REG_R12, REG_R13, REG_R14, REG_R15, REG_RBX, REG_RBP, REG_RIP};
    const greg_t *words = (const greg_t *)context + 1;
    unw_context_t registers = {0};
    for (size_t i = 0; i < LENGTH(saved); i++)
        registers.uc_mcontext.gregs[saved[i]] = words[i];
    registers.uc_mcontext.gregs[REG_RSP] = (greg_t)(words + LENGTH(saved));
    unwind_from(backtrace, &registers);
}

void backtrace_of_signal(struct backtrace *backtrace, void *signal_context)
{
    unw_context_t registers;
    memcpy(&registers, signal_context, sizeof registers);
    greg_t *general = registers.uc_mcontext.gregs;
    /* After a call through a bad pointer there is no frame, only the return address. */
    if (general[REG_RIP] == general[REG_CR2]) {
        general[REG_RIP] = *(const greg_t *)general[REG_RSP] - 1;
        general[REG_RSP] += sizeof(greg_t);
    }
    unwind_from(backtrace, &registers);
}

uintptr_t backtrace_call_site(const void *return_address)
{
    if (!backtrace_is_ours((uintptr_t)return_address))
        return (uintptr_t)image_to_original(return_address) - 1;
    struct backtrace backtrace;
    backtrace_here(&backtrace);
    return backtrace.addresses[0];
}
