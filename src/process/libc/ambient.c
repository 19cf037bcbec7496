/* State that the C library or the kernel reads behind our back, so that a swap must put it in
 * place: the environment, the working directory, the file mode mask, the signal mask and the
 * locale. */
#include "base/text.h"
#include "process/libc/libc.h"
#include "process/roster.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct ambient {
    char **environment;
    char *directory, *locale; /* never freed, since others may share them */
    locale_t thread_locale;
    sigset_t blocked;
    mode_t mask;
    bool owns_environment;
};

static struct ambient initial, in_place;

static char **copy_environment(void)
{
    size_t count = 0;
    while (environ && environ[count])
        count++;
    char **table = memory_zeroed(count + 1, sizeof *table);
    for (size_t i = 0; i < count; i++)
        table[i] = environ[i];
    return table;
}

void ambient_setup(void)
{
    /* The C library would move its own at the next change. */
    initial.environment = environ = copy_environment();
}

static void keep_text(char **kept, const char *text)
{
    if (text && !(*kept && text_equals(*kept, text)))
        *kept = text_copy(text);
}

static void note_directory(struct ambient *ambient)
{
    char *directory = getcwd(NULL, 0);
    keep_text(&ambient->directory, directory);
    free(directory);
}

/* Call before a change. Null if it does not concern a simulated process. */
static struct ambient *own_ambient(void)
{
    if (!process_resident || roster.count == 1 || roster_in_child())
        return NULL;
    if (!initial.locale) {
        initial =
            (struct ambient){environ, .thread_locale = LC_GLOBAL_LOCALE, .mask = REAL(umask)(0)};
        REAL(umask)(initial.mask);
        REAL(pthread_sigmask)(SIG_BLOCK, NULL, &initial.blocked);
        note_directory(&initial);
        keep_text(&initial.locale, REAL(setlocale)(LC_ALL, NULL));
        in_place = initial;
    }
    struct ambient *ambient = PROCESS_STATE(STATE_AMBIENT, struct ambient);
    if (!ambient->locale)
        *ambient = initial;
    process_resident->has_ambient_state = true;
    return ambient;
}

static bool differ(const char *a, const char *b)
{
    return a != b && a && (!b || !text_equals(a, b));
}

void ambient_enter(const struct process *process)
{
    if (!initial.locale)
        return;
    const struct ambient *wanted = process_state_if_any(process, STATE_AMBIENT);
    if (!wanted)
        wanted = &initial;
    environ = wanted->environment;
    /* If the directory is gone, files must not appear in another: none can be made in /proc. */
    if (differ(wanted->directory, in_place.directory) && REAL(chdir)(wanted->directory) != 0)
        REAL(chdir)("/proc");
    if (differ(wanted->locale, in_place.locale))
        REAL(setlocale)(LC_ALL, wanted->locale);
    if (wanted->thread_locale != in_place.thread_locale)
        REAL(uselocale)(wanted->thread_locale);
    if (wanted->mask != in_place.mask)
        REAL(umask)(wanted->mask);
    if (memcmp(&wanted->blocked, &in_place.blocked, sizeof wanted->blocked) != 0)
        REAL(pthread_sigmask)(SIG_SETMASK, &wanted->blocked, NULL);
    in_place = *wanted;
}

/* The C library edits the table in place, or else reuses one of its own. Before and after each
 * change, the process therefore needs a table that is its alone. */
static void own_environment(struct ambient *ambient)
{
    if (!ambient || (ambient->owns_environment && ambient->environment == environ))
        return;
    char **table = copy_environment();
    if (ambient->owns_environment)
        memory_free(ambient->environment);
    environ = ambient->environment = table;
    ambient->owns_environment = true;
}

#define CHANGE_ENVIRONMENT(call)                                                                   \
    struct ambient *ambient = own_ambient();                                                       \
    own_environment(ambient);                                                                      \
    int result = (call);                                                                           \
    own_environment(ambient);                                                                      \
    return result

INTERPOSED int setenv(const char *name, const char *value, int replace)
{
    CHANGE_ENVIRONMENT(REAL(setenv)(name, value, replace));
}

INTERPOSED int unsetenv(const char *name)
{
    CHANGE_ENVIRONMENT(REAL(unsetenv)(name));
}

INTERPOSED int putenv(char *string)
{
    CHANGE_ENVIRONMENT(REAL(putenv)(string));
}

INTERPOSED int clearenv(void)
{
    CHANGE_ENVIRONMENT(REAL(clearenv)());
}

static int after_directory_change(struct ambient *ambient, int result)
{
    if (ambient && result == 0) {
        note_directory(ambient);
        in_place.directory = ambient->directory;
    }
    return result;
}

INTERPOSED int chdir(const char *path)
{
    struct ambient *ambient = own_ambient();
    return after_directory_change(ambient, REAL(chdir)(path));
}

INTERPOSED int fchdir(int fd)
{
    struct ambient *ambient = own_ambient();
    return after_directory_change(ambient, REAL(fchdir)(fd));
}

INTERPOSED mode_t umask(mode_t mask)
{
    struct ambient *ambient = own_ambient();
    if (ambient)
        in_place.mask = ambient->mask = mask;
    return REAL(umask)(mask);
}

INTERPOSED int pthread_sigmask(int how, const sigset_t *newmask, sigset_t *oldmask)
{
    /* A handler's changes end with it. */
    struct ambient *ambient =
        newmask && process_on_main_thread && !signals_handling() ? own_ambient() : NULL;
    int error = REAL(pthread_sigmask)(how, newmask, oldmask);
    if (ambient) {
        REAL(pthread_sigmask)(SIG_BLOCK, NULL, &ambient->blocked);
        in_place.blocked = ambient->blocked;
    }
    return error;
}

INTERPOSED int sigprocmask(int how, const sigset_t *set, sigset_t *oset)
{
    int error = pthread_sigmask(how, set, oset);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

INTERPOSED char *setlocale(int category, const char *locale)
{
    struct ambient *ambient = locale ? own_ambient() : NULL;
    char *result = REAL(setlocale)(category, locale);
    if (ambient && result) {
        keep_text(&ambient->locale, REAL(setlocale)(LC_ALL, NULL));
        in_place.locale = ambient->locale;
    }
    return result;
}

INTERPOSED locale_t uselocale(locale_t dataset)
{
    struct ambient *ambient = process_state_if_any(process_resident, STATE_AMBIENT);
    if (dataset && process_on_main_thread && (ambient || (ambient = own_ambient())))
        in_place.thread_locale = ambient->thread_locale = dataset;
    return REAL(uselocale)(dataset);
}
