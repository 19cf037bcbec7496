/* A process's id and host name. */
#include "process/libc/libc.h"
#include "process/roster.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { LINUX_PID_LIMIT = 1 << 22, MADE_UP_PIDS = 1 << 30 };

/* The first process has the real id. The others have ids that no real process can have, starting
 * from a point that depends on the real one: programs name files after them, and runs overlap. */
INTERPOSED pid_t getpid(void)
{
    if (!process_resident || process_resident->index == 0 || roster_in_child())
        return REAL(getpid)();
    uint64_t start = hash_word((uint64_t)roster.real_pid) >> 32;
    return LINUX_PID_LIMIT + (pid_t)((start + (uint64_t)process_resident->index) % MADE_UP_PIDS);
}

INTERPOSED int kill(pid_t pid, int sig)
{
    return REAL(kill)(pid == getpid() ? REAL(getpid)() : pid, sig);
}

static bool copy_host_name(char *name, size_t room)
{
    return (size_t)roster.services->host_name(name, room) < room;
}

INTERPOSED int gethostname(char *name, size_t len)
{
    if (!process_resident)
        return REAL(gethostname)(name, len);
    if (copy_host_name(name, len))
        return 0;
    errno = ENAMETOOLONG;
    return -1;
}

/* What _FORTIFY_SOURCE makes of gethostname(). */
int __gethostname_chk(char *name, size_t length, size_t room);

INTERPOSED int __gethostname_chk(char *name, size_t length, size_t room)
{
    return length > room ? REAL(__gethostname_chk)(name, length, room) : gethostname(name, length);
}

INTERPOSED int uname(struct utsname *name)
{
    int result = REAL(uname)(name);
    if (result == 0 && process_resident)
        copy_host_name(name->nodename, sizeof name->nodename);
    return result;
}
