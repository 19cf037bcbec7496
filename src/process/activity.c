#include "process/activity.h"

#include "base/checkers.h"
#include "base/memory.h"
#include "process/backtrace.h"
#include "process/libc/interpose.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

struct memory_walk {
    uint64_t digest;
    uintptr_t skipped;
    size_t skipped_bytes, bytes_read;
};

NOT_SANITIZED static void digest_page(struct memory_walk *walk, uintptr_t page)
{
    uint64_t digest = 0;
    for (uintptr_t word = page; word < page + PAGE_BYTES; word += sizeof digest)
        if (word - walk->skipped >= walk->skipped_bytes)
            digest = hash_word(digest + *(const uint64_t *)word);
    walk->digest += digest * (hash_word(page) | 1); /* a page of zeros counts as an absent one */
    walk->bytes_read += PAGE_BYTES;
}

static void digest_mapping(struct memory_walk *walk, uintptr_t start, uintptr_t end)
{
    unsigned char is_present[4096];
    while (start < end) {
        const char *ours_until = memory_mapping_end((const void *)start);
        if (ours_until) {
            start = (uintptr_t)ours_until;
            continue;
        }
        size_t pages = (size_t)min_int64((int64_t)(end - start) / PAGE_BYTES, LENGTH(is_present));
        if (mincore((void *)start, pages * PAGE_BYTES, is_present) != 0)
            return;
        for (size_t page = 0; page < pages; page++, start += PAGE_BYTES) {
            if (!(is_present[page] & 1) || backtrace_is_ours(start))
                continue;
            if (memory_mapping_end((const void *)start))
                break;
            digest_page(walk, start);
        }
    }
}

/* Without malloc(), which would change what is being read. The text ends with a zero. */
static char *read_mappings(size_t room)
{
    char *text = memory_map(room, PAGES_SPARSE);
    int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    size_t length = 0;
    for (ssize_t more = 0; (more = read(file, text + length, room - 1 - length)) > 0;)
        length += (size_t)more;
    REAL(close)(file);
    return text;
}

uint64_t activity_digest_memory(const void *skipped, size_t skipped_bytes, size_t *cost)
{
    const size_t room = 32 << 20;
    const uintptr_t largest = UINT64_C(1) << 40; /* beyond which it is a sanitizer's shadow */
    static uint64_t unreadable;
    struct memory_walk walk = {0, (uintptr_t)skipped, skipped_bytes};
    char *mappings = read_mappings(room);
    if (!*mappings)
        walk.digest = ++unreadable;
    /* A line starts as "55d0c000-55d0d000 rw-p". */
    for (char *line = mappings, *next = NULL; (next = strchr(line, '\n')); line = next + 1) {
        uintptr_t start = strtoull(line, &line, 16);
        uintptr_t end = strtoull(line + 1, &line, 16);
        if (line[2] == 'w' && line[4] == 'p' && end - start < largest)
            digest_mapping(&walk, start, end);
    }
    memory_unmap(mappings, room);
    *cost += walk.bytes_read;
    return walk.digest;
}

bool activity_has_timer(void)
{
    static const int kinds[] = {ITIMER_REAL, ITIMER_VIRTUAL}; /* the third is a profiler's */
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        struct itimerval timer = {0};
        getitimer(kinds[i], &timer);
        if (timerisset(&timer.it_value))
            return true;
    }
    char first = 0;
    int file = open("/proc/self/timers", O_RDONLY | O_CLOEXEC);
    bool has_some = read(file, &first, 1) == 1;
    REAL(close)(file);
    return has_some;
}

/* While this says so, Linux answers a system call with SIGSYS instead of making it. */
static volatile char selector = SYSCALL_DISPATCH_FILTER_ALLOW;
static volatile sig_atomic_t seen;

bool activity_sees_system_calls(void)
{
    static enum { UNKNOWN, AVAILABLE, MISSING } support;
    if (support == UNKNOWN) {
        sigset_t blocked;
        REAL(sigprocmask)(SIG_BLOCK, NULL, &blocked);
        support =
            !checker_is_valgrind() && !sigismember(&blocked, SIGSYS) &&
                    prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, 0, 0, &selector) == 0
                ? AVAILABLE
                : MISSING;
    }
    return support == AVAILABLE;
}

void activity_watch_system_calls(void)
{
    seen = SYSTEM_CALLS_NONE;
    selector = SYSCALL_DISPATCH_FILTER_BLOCK;
}

enum system_calls activity_end_watch(void)
{
    selector = SYSCALL_DISPATCH_FILTER_ALLOW;
    enum system_calls result = (enum system_calls)seen;
    seen = SYSTEM_CALLS_NONE;
    return result;
}

bool activity_takes_signal(int signal, const siginfo_t *info, void *context)
{
    enum { USER_DISPATCH = 2, INSTRUCTION_BYTES = 2 };
    if (selector == SYSCALL_DISPATCH_FILTER_ALLOW || !process_on_main_thread)
        return false;
    selector = SYSCALL_DISPATCH_FILTER_ALLOW;
    bool is_ours = signal == SIGSYS && info->si_code == USER_DISPATCH;
    seen =
        is_ours && info->si_syscall == SYS_clock_gettime ? SYSTEM_CALLS_CLOCK : SYSTEM_CALLS_OTHER;
    if (is_ours) /* it is made again, and this time for real */
        ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP] -= INSTRUCTION_BYTES;
    return is_ours;
}
