// ranks: 3
// Signal handlers, fork handlers and thread-specific keys belong to one rank. Threads that are
// joined before the next MPI call work, and a child is an ordinary process.
#include "check.h"
#include <pthread.h>
#include <signal.h>
#include <sys/single_threaded.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t signals_seen;
static int forks_seen, destroyed, sum;
static pthread_key_t key;

static void count_one(int signal)
{
    signals_seen += signal == SIGUSR2;
}

static void count_ten(int signal)
{
    signals_seen += 10 * (signal == SIGUSR2);
}

static void note_fork(void)
{
    forks_seen++;
}

static void destroy(void *value)
{
    destroyed += *(int *)value;
}

static void *work(void *amount)
{
    CHECK(pthread_getspecific(key) == NULL && !__libc_single_threaded);
    pthread_setspecific(key, amount);
    usleep(1000);
    sum += *(int *)amount;
    return NULL;
}

static void check_children(int rank)
{
    if (rank > 0)
        pthread_atfork(note_fork, NULL, NULL);
    meet();
    int before = forks_seen;
    pid_t child = fork();
    if (child == 0)
        _exit(40 + rank);
    int status = 0;
    CHECK(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 40 + rank);
    CHECK(forks_seen - before == (rank > 0));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    signal(SIGUSR2, rank == 0 ? count_one : rank == 1 ? count_ten : SIG_IGN);
    CHECK(pthread_key_create(&key, destroy) == 0 && pthread_setspecific(key, &rank) == 0);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR1);
    sigprocmask(rank == 1 ? SIG_BLOCK : SIG_UNBLOCK, &blocked, NULL);
    meet();
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    CHECK(sigismember(&blocked, SIGUSR1) == (rank == 1));
    raise(SIGUSR2);
    kill(getpid(), SIGUSR2);
    while (signals_seen < (rank == 0 ? 2 : rank == 1 ? 20 : 0))
        usleep(100);
    CHECK(signals_seen == (rank == 0 ? 2 : rank == 1 ? 20 : 0));
    CHECK(pthread_getspecific(key) == &rank);

    pthread_t thread;
    int amount = 5 + rank;
    double start = MPI_Wtime();
    CHECK(pthread_create(&thread, NULL, work, &amount) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(MPI_Wtime() - start >= 1e-3);
    meet();
    CHECK(sum == amount && destroyed == amount);
    check_children(rank);
    return finish();
}
