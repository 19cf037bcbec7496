#include "base/handover.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAUNCHER "MAQUETTE_LAUNCHER"
#define DIRECTORY "MAQUETTE_DIRECTORY"
#define WORD "MAQUETTE_WORD_%zu"
#define SAVED "MAQUETTE_SAVED_%s"

static const char *const loader_variables[] = {"LD_PRELOAD", "LD_LIBRARY_PATH", "LD_BIND_NOW",
                                               "ASAN_OPTIONS"};

/* Both texts are freed. */
static void put(char *name, char *value)
{
    setenv(name, value, true);
    memory_free(name);
    memory_free(value);
}

/* Removes a variable, whose name is freed, and returns a copy of its value or null. */
static char *take(char *name)
{
    const char *value = getenv(name);
    char *copy = value ? text_copy(value) : NULL;
    unsetenv(name);
    memory_free(name);
    return copy;
}

/* The saved value is "=" and the old one, or empty if there was none. */
static void extend(const char *variable, const char *addition, bool comes_first)
{
    const char *old = getenv(variable);
    put(text_format(SAVED, variable), text_format("%s%s", old ? "=" : "", old ? old : ""));
    put(text_copy(variable), old && *old ? text_format("%s:%s", comes_first ? addition : old,
                                                       comes_first ? old : addition)
                                         : text_copy(addition));
}

void handover_send(const text_list *words, const char *libraries)
{
    put(text_copy(LAUNCHER), text_format("%d", (int)getpid()));
    char directory[PATH_MAX];
    if (getcwd(directory, sizeof directory))
        setenv(DIRECTORY, directory, true);
    for (size_t i = 0; i < words->count; i++)
        put(text_format(WORD, i), text_copy(words->items[i]));
    memory_free(take(text_format(WORD, words->count)));

    extend("LD_BIND_NOW", "1", true); /* a missing function stops the start, not the middle */
    /* We come before AddressSanitizer, each rank declares the globals anew, and we explain crashes.
     */
    extend("ASAN_OPTIONS",
           "verify_asan_link_order=0:detect_odr_violation=0:handle_segv=0:handle_sigbus=0:handle_"
           "sigfpe=0",
           true);

    /* LD_PRELOAD cannot quote a blank, so such a folder goes on the search path instead. */
    bool is_searched = strchr(libraries, ' ') != NULL;
    if (is_searched)
        extend("LD_LIBRARY_PATH", libraries, true);
    text_list names = text_split(MAQUETTE_PRELOADS, " ");
    char *preloads = NULL;
    vector_each (name, &names)
        text_append(&preloads, "%s%s%s%s", preloads ? ":" : "", is_searched ? "" : libraries,
                    is_searched ? "" : "/", *name);
    extend("LD_PRELOAD", preloads, false); /* the user's own, such as a profiler, stay in front */
    memory_free(preloads);
    text_list_free(&names);
}

static const double *volatile shown_clock;

void handover_show_clock(const double *clock)
{
    shown_clock = clock;
}

struct handover handover_receive(void)
{
    char *launcher = take(text_copy(LAUNCHER));
    struct handover handover = {.is_from_smpirun = launcher != NULL};
    if (!launcher)
        return handover;
    int64_t pid = 0;
    if (text_to_integer(launcher, 1, INT_MAX, &pid))
        sigqueue((pid_t)pid, HANDOVER_SIGNAL, (union sigval){.sival_ptr = (void *)&shown_clock});
    memory_free(launcher);

    handover.directory = take(text_copy(DIRECTORY));
    for (char *word = NULL; (word = take(text_format(WORD, handover.words.count)));)
        vector_push(&handover.words, word);
    for (size_t i = 0; i < LENGTH(loader_variables); i++) {
        char *saved = take(text_format(SAVED, loader_variables[i]));
        if (saved && *saved)
            setenv(loader_variables[i], saved + 1, true);
        else if (saved)
            unsetenv(loader_variables[i]);
        memory_free(saved);
    }
    return handover;
}
