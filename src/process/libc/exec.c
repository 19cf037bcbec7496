/* exec() would replace every rank, so only a child may call it. */
#include "base/diag.h"
#include "process/libc/libc.h"
#include "process/roster.h"

#include <stdarg.h>
#include <unistd.h>

static void refuse_in_a_rank(void)
{
    if (process_resident && roster.count > 1 && !roster_in_child())
        process_fail(EXIT_RUN_FAILED,
                     "calls exec, which would replace all the ranks\n"
                     "  hint: call it after fork, or start the other program from a script");
}

INTERPOSED int execve(const char *path, char *const argv[], char *const envp[])
{
    refuse_in_a_rank();
    return REAL(execve)(path, argv, envp);
}

INTERPOSED int execvpe(const char *file, char *const argv[], char *const envp[])
{
    refuse_in_a_rank();
    return REAL(execvpe)(file, argv, envp);
}

INTERPOSED int fexecve(int fd, char *const argv[], char *const envp[])
{
    refuse_in_a_rank();
    return REAL(fexecve)(fd, argv, envp);
}

INTERPOSED int execv(const char *path, char *const argv[])
{
    return execve(path, argv, environ);
}

INTERPOSED int execvp(const char *file, char *const argv[])
{
    return execvpe(file, argv, environ);
}

/* For the forms that list their arguments. After vfork(), the table cannot go on the heap. */
static int exec_list(__typeof__(execve) *exec, const char *name, const char *first, va_list rest,
                     bool lists_environment)
{
    va_list counted;
    va_copy(counted, rest);
    size_t count = 1;
    for (const char *word = first; word; word = va_arg(counted, char *))
        count++;
    va_end(counted);
    char *argv[count];
    argv[0] = (char *)first;
    for (size_t i = 1; i < count; i++)
        argv[i] = va_arg(rest, char *);
    return exec(name, argv, lists_environment ? va_arg(rest, char **) : environ);
}

#define EXEC_LIST(exec, name, lists_environment)                                                   \
    va_list rest;                                                                                  \
    va_start(rest, arg);                                                                           \
    int result = exec_list(exec, name, arg, rest, lists_environment);                              \
    va_end(rest);                                                                                  \
    return result

INTERPOSED int execl(const char *path, const char *arg, ...)
{
    EXEC_LIST(execve, path, false);
}

INTERPOSED int execle(const char *path, const char *arg, ...)
{
    EXEC_LIST(execve, path, true);
}

INTERPOSED int execlp(const char *file, const char *arg, ...)
{
    EXEC_LIST(execvpe, file, false);
}
