#include "smpi/api/diagnosis/crash.h"

#include "base/memory_limits.h"
#include "base/text.h"
#include "process/source_line.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <ucontext.h>

static uintptr_t register_of(const struct fatal_signal *signal, int number)
{
    return (uintptr_t)((const ucontext_t *)signal->context)->uc_mcontext.gregs[number];
}

static bool is_bad_access(const struct fatal_signal *signal)
{
    return signal->number == SIGSEGV &&
           (signal->code == SEGV_MAPERR || signal->code == SEGV_ACCERR);
}

bool crash_is_overflow(const struct sim *sim, const struct fatal_signal *signal)
{
    enum { RED_ZONE_BYTES = 128 };
    const uintptr_t largest_frame = UINT64_C(1) << 36;
    if (!sim->running || !process_on_main_thread || !is_bad_access(signal))
        return false;
    uintptr_t bottom = (uintptr_t)sim->running->stack.bottom;
    uintptr_t depth = bottom - (uintptr_t)signal->address;
    /* Code that was not built by smpicc can step over the guard with one large frame. */
    uintptr_t frame_depth = bottom - (register_of(signal, REG_RSP) - RED_ZONE_BYTES);
    return depth > 0 && (depth <= sim->stacks.guard_bytes ||
                         (depth <= frame_depth && frame_depth < largest_frame));
}

static const char *cause_of_abort(const struct backtrace *backtrace)
{
    static const char damaged_heap[] =
        "the C library has found its heap damaged, or a block freed twice\n"
        "  hint: smpicc -fsanitize=address finds where that began";
    /* The first that appears in the backtrace, in this order. Each is the end of a function's name.
     */
    static const char *const causes[][2] = {
        {"__assert_fail", "a failed assertion"},
        {"throw", "an exception that nothing caught"},
        {"std::terminate()", "an exception that nothing caught, or std::terminate"},
        {"_chk_fail", "an overrun buffer"},
        {"free", damaged_heap},
        {"alloc", damaged_heap},
        {"abort", "a call of abort"}};
    for (size_t i = 0; i < LENGTH(causes); i++) {
        for (int frame = 0; frame < backtrace->depth; frame++) {
            const struct source_line *source = source_line_at(backtrace->addresses[frame]);
            size_t length = strlen(source->function);
            size_t wanted = strlen(causes[i][0]);
            if (source->is_runtime && length >= wanted &&
                text_equals(source->function + length - wanted, causes[i][0]))
                return causes[i][1];
        }
    }
    return NULL;
}

void word_crash_cause(char **text, const struct fatal_signal *signal,
                      const struct backtrace *backtrace, int last_error)
{
    enum { WRITE_FAULT = 1 << 1, FETCH_FAULT = 1 << 4 }; /* in x86's code of a page fault */
    const char *cause = NULL;
    if (is_bad_access(signal)) {
        uintptr_t fault = register_of(signal, REG_ERR);
        text_append(text, "  cause: %s address 0x%lx%s\n",
                    fault & FETCH_FAULT   ? "a jump to"
                    : fault & WRITE_FAULT ? "a write to"
                                          : "a read of",
                    (uintptr_t)signal->address,
                    (uintptr_t)signal->address < PAGE_BYTES ? ", through a null pointer" : "");
    } else if (signal->number == SIGFPE && signal->code > 0) {
        cause =
            signal->code == FPE_INTDIV ? "an integer division by zero" : "a floating-point trap";
    } else if (signal->number == SIGABRT) {
        cause = cause_of_abort(backtrace);
    }
    if (cause)
        text_append(text, "  cause: %s\n", cause);
    struct memory_limit limit = memory_limit_on_addresses();
    if (last_error == ENOMEM && limit.name)
        text_append(text, "  hint: memory had been refused; %s allows %.0f KiB for all the ranks\n",
                    limit.name, limit.bytes / 1024);
}
