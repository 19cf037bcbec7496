/* Every clock tells the simulated date, from 0, and sleeping is simulated. Processor time is the
 * same date, as for a real MPI rank, which spins while it waits. */
#include "process/libc/clocks.h"

#include "process/roster.h"

#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/times.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

/* Guards the simulation's accounts while a process has threads. */
static pthread_mutex_t accounts = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static struct timeval timeval_of(double seconds)
{
    struct timespec fine = timespec_of(seconds);
    return (struct timeval){fine.tv_sec, fine.tv_nsec / 1000};
}

double process_read_clock(void)
{
    if (process_may_switch())
        return roster.services->read_clock(true);
    pthread_mutex_lock(&accounts);
    double date = roster.services->read_clock(false);
    pthread_mutex_unlock(&accounts);
    return date;
}

void clocks_catch_up_with(double date)
{
    pthread_mutex_lock(&accounts);
    roster.services->pass_time(max_double(date - roster.services->read_clock(false), 0), false);
    pthread_mutex_unlock(&accounts);
}

static int sleep_for(double seconds)
{
    if (process_may_switch()) {
        roster.services->pass_time(seconds, true);
        return 0;
    }
    double end = process_read_clock() + seconds;
    struct timespec duration = timespec_of(seconds);
    REAL(nanosleep)(&duration, NULL);
    clocks_catch_up_with(end);
    return 0;
}

INTERPOSED int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    if (!is_simulated())
        return REAL(clock_gettime)(clock_id, tp);
    *tp = timespec_of(process_read_clock());
    return 0;
}

INTERPOSED int timespec_get(struct timespec *ts, int base)
{
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, ts) == 0 ? base : 0;
}

INTERPOSED int gettimeofday(struct timeval *tv, void *tz)
{
    struct timeval *volatile wanted = tv; /* may be null, whatever the header promises */
    int result = tz || !is_simulated() ? REAL(gettimeofday)(tv, tz) : 0;
    if (wanted && is_simulated())
        *wanted = timeval_of(process_read_clock());
    return result;
}

INTERPOSED time_t time(time_t *timer)
{
    if (!is_simulated())
        return REAL(time)(timer);
    time_t now = timespec_of(process_read_clock()).tv_sec;
    if (timer)
        *timer = now;
    return now;
}

INTERPOSED clock_t clock(void)
{
    return is_simulated() ? (clock_t)(process_read_clock() * CLOCKS_PER_SEC) : REAL(clock)();
}

INTERPOSED clock_t times(struct tms *buffer)
{
    if (!is_simulated())
        return REAL(times)(buffer);
    clock_t ticks = (clock_t)(process_read_clock() * (double)sysconf(_SC_CLK_TCK));
    if (buffer)
        *buffer = (struct tms){.tms_utime = ticks};
    return ticks;
}

INTERPOSED int getrusage(__rusage_who_t who, struct rusage *usage)
{
    int result = REAL(getrusage)(who, usage);
    if (result == 0 && who != RUSAGE_CHILDREN && is_simulated()) {
        usage->ru_utime = timeval_of(process_read_clock());
        usage->ru_stime = (struct timeval){0};
        usage->ru_nvcsw = usage->ru_nivcsw = 0; /* the real machine's load must not show */
    }
    return result;
}

INTERPOSED unsigned sleep(unsigned seconds)
{
    return is_simulated() ? (unsigned)sleep_for(seconds) : REAL(sleep)(seconds);
}

INTERPOSED int usleep(useconds_t useconds)
{
    return is_simulated() ? sleep_for(1e-6 * useconds) : REAL(usleep)(useconds);
}

INTERPOSED int nanosleep(const struct timespec *requested_time, struct timespec *remaining)
{
    if (!is_simulated() || !is_valid(requested_time))
        return REAL(nanosleep)(requested_time, remaining);
    return sleep_for(seconds_of(requested_time));
}

INTERPOSED int thrd_sleep(const struct timespec *time_point, struct timespec *remaining)
{
    if (!is_simulated() || !is_valid(time_point))
        return REAL(thrd_sleep)(time_point, remaining);
    return sleep_for(seconds_of(time_point));
}

INTERPOSED int clock_nanosleep(clockid_t clock_id, int flags, const struct timespec *req,
                               struct timespec *rem)
{
    if (!is_simulated() || !is_valid(req))
        return REAL(clock_nanosleep)(clock_id, flags, req, rem);
    double start = flags & TIMER_ABSTIME ? process_read_clock() : 0;
    return sleep_for(max_double(seconds_of(req) - start, 0));
}

/* On no descriptor, these are portable ways to sleep. */

INTERPOSED int poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    if (!is_simulated() || nfds > 0 || timeout < 0)
        return REAL(poll)(fds, nfds, timeout);
    return sleep_for(1e-3 * timeout);
}

INTERPOSED int select(int nfds, fd_set *readfds, fd_set *writefds, fd_set *exceptfds,
                      struct timeval *timeout)
{
    if (!is_simulated() || !timeout || (nfds > 0 && (readfds || writefds || exceptfds)))
        return REAL(select)(nfds, readfds, writefds, exceptfds, timeout);
    double seconds = (double)timeout->tv_sec + 1e-6 * (double)timeout->tv_usec;
    *timeout = (struct timeval){0};
    return sleep_for(max_double(seconds, 0));
}

INTERPOSED int ppoll(struct pollfd *fds, nfds_t nfds, const struct timespec *timeout,
                     const sigset_t *ss)
{
    if (!is_simulated() || nfds > 0 || !timeout || !is_valid(timeout))
        return REAL(ppoll)(fds, nfds, timeout, ss);
    return sleep_for(seconds_of(timeout));
}

INTERPOSED int pselect(int nfds, fd_set *readfds, fd_set *writefds, fd_set *exceptfds,
                       const struct timespec *timeout, const sigset_t *sigmask)
{
    if (nfds > 0 && (readfds || writefds || exceptfds))
        return REAL(pselect)(nfds, readfds, writefds, exceptfds, timeout, sigmask);
    return ppoll(NULL, 0, timeout, sigmask);
}
