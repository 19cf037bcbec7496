/* Timed waits between the threads of one process. Their deadlines come from the simulated clock,
 * but the kernel awaits them on a real one. */
#include "process/libc/clocks.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

static struct timespec real_deadline(clockid_t clock_id, const struct timespec *deadline)
{
    struct timespec now;
    if (!is_simulated() || !is_valid(deadline) || REAL(clock_gettime)(clock_id, &now) != 0)
        return *deadline;
    return timespec_of(seconds_of(&now) + seconds_of(deadline) - process_read_clock());
}

/* The body of a function whose deadline is `abstime`. `wait` is given &real instead, and
 * `timed_out` tests its result. */
#define WAIT_UNTIL(clock_id, wait, timed_out)                                                      \
    struct timespec real = real_deadline(clock_id, abstime);                                       \
    __auto_type result = (wait);                                                                   \
    if ((timed_out) && is_simulated())                                                             \
        clocks_catch_up_with(seconds_of(abstime));                                                 \
    return result

INTERPOSED int pthread_cond_clockwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                      clockid_t clock_id, const struct timespec *abstime)
{
    WAIT_UNTIL(clock_id, REAL(pthread_cond_clockwait)(cond, mutex, clock_id, &real),
               result == ETIMEDOUT);
}

/* Whichever clock the condition was made for, it reads the same as all the others. */
INTERPOSED int pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                      const struct timespec *abstime)
{
    return is_simulated() ? pthread_cond_clockwait(cond, mutex, CLOCK_MONOTONIC, abstime)
                          : REAL(pthread_cond_timedwait)(cond, mutex, abstime);
}

INTERPOSED int cnd_timedwait(cnd_t *cond, mtx_t *mutex, const struct timespec *time_point)
{
    const struct timespec *abstime = time_point;
    WAIT_UNTIL(CLOCK_REALTIME, REAL(cnd_timedwait)(cond, mutex, &real), result == thrd_timedout);
}

INTERPOSED int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clockid,
                                       const struct timespec *abstime)
{
    WAIT_UNTIL(clockid, REAL(pthread_mutex_clocklock)(mutex, clockid, &real), result == ETIMEDOUT);
}

INTERPOSED int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *abstime)
{
    return pthread_mutex_clocklock(mutex, CLOCK_REALTIME, abstime);
}

INTERPOSED int sem_clockwait(sem_t *sem, clockid_t clock, const struct timespec *abstime)
{
    WAIT_UNTIL(clock, REAL(sem_clockwait)(sem, clock, &real), result != 0 && errno == ETIMEDOUT);
}

INTERPOSED int sem_timedwait(sem_t *sem, const struct timespec *abstime)
{
    return sem_clockwait(sem, CLOCK_REALTIME, abstime);
}

enum { SYSCALL_ARGUMENTS = 6, FUTEX_OPERATION = 1, FUTEX_DEADLINE = 3 };

static long wait_on_futex(const long *with, const struct timespec *abstime)
{
    clockid_t clock_id =
        with[FUTEX_OPERATION] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    WAIT_UNTIL(clock_id,
               REAL(syscall)(SYS_futex, with[0], with[1], with[2], &real, with[4], with[5]),
               result != 0 && errno == ETIMEDOUT);
}

/* C++'s futures and semaphores wait on a futex directly. Like the real function, this one takes six
 * arguments whether or not they were given. */
INTERPOSED long syscall(long sysno, ...)
{
    long with[SYSCALL_ARGUMENTS];
    va_list arguments;
    va_start(arguments, sysno);
    for (int i = 0; i < SYSCALL_ARGUMENTS; i++)
        with[i] = va_arg(arguments, long);
    va_end(arguments);
    if (sysno == SYS_futex && ((int)with[FUTEX_OPERATION] & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET &&
        with[FUTEX_DEADLINE])
        return wait_on_futex(with, (const struct timespec *)with[FUTEX_DEADLINE]);
    return REAL(syscall)(sysno, with[0], with[1], with[2], with[3], with[4], with[5]);
}
