/* Every clock tells the simulated date, from 0, and sleeping is simulated. Processor time is the
 * same date, as for a real MPI rank, which spins while it waits. */
#include "process/libc/libc.h"
#include "process/roster.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/times.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

/* Guards the simulation's accounts while a process has threads. */
static pthread_mutex_t accounts = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static bool is_simulated(void)
{
    return process_resident && !fork_made_this_process;
}

static double seconds_of(const struct timespec *time)
{
    return (double)time->tv_sec + 1e-9 * (double)time->tv_nsec;
}

static struct timespec timespec_of(double seconds)
{
    seconds = min_double(max_double(seconds, 0), 1e15);
    time_t whole = (time_t)seconds;
    long nanoseconds = (long)min_double(1e9 * (seconds - (double)whole) + 0.5, 1e9 - 1);
    return (struct timespec){whole, nanoseconds};
}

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

/* After a real wait, which threads make side by side: their waits overlap rather than add up. */
static void catch_up_with(double date)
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
    catch_up_with(end);
    return 0;
}

static bool is_valid(const struct timespec *time)
{
    return time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < 1000000000;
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

/* On no descriptor, these two are portable ways to sleep. */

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

/* A deadline was computed from the simulated clock, but is awaited on a real one. */
static struct timespec real_deadline(clockid_t clock_id, const struct timespec *deadline)
{
    struct timespec now;
    if (!is_simulated() || !is_valid(deadline) || REAL(clock_gettime)(clock_id, &now) != 0)
        return *deadline;
    return timespec_of(seconds_of(&now) + seconds_of(deadline) - process_read_clock());
}

static void note_timeout(bool timed_out, const struct timespec *deadline)
{
    if (timed_out && is_simulated())
        catch_up_with(seconds_of(deadline));
}

INTERPOSED int pthread_cond_clockwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                      clockid_t clock_id, const struct timespec *abstime)
{
    struct timespec real = real_deadline(clock_id, abstime);
    int error = REAL(pthread_cond_clockwait)(cond, mutex, clock_id, &real);
    note_timeout(error == ETIMEDOUT, abstime);
    return error;
}

/* Whichever clock the condition was made for, it reads the same as all the others. */
INTERPOSED int pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                      const struct timespec *abstime)
{
    return is_simulated() ? pthread_cond_clockwait(cond, mutex, CLOCK_MONOTONIC, abstime)
                          : REAL(pthread_cond_timedwait)(cond, mutex, abstime);
}

INTERPOSED int sem_timedwait(sem_t *sem, const struct timespec *abstime)
{
    struct timespec real = real_deadline(CLOCK_REALTIME, abstime);
    int result = REAL(sem_timedwait)(sem, &real);
    note_timeout(result != 0 && errno == ETIMEDOUT, abstime);
    return result;
}
