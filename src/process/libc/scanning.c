/* strtok() and getopt() remember their place in a scan.
 *
 * Part of getopt()'s memory is hidden in the C library. When another process has used it in
 * between, we bring it back by replaying this process's scan in silence, so the parser stays the
 * real one. */
#include "base/vector.h"
#include "process/libc/interpose.h"
#include "process/segments.h"

#include <getopt.h>
#include <string.h>

INTERPOSED char *strtok(char *s, const char *delim)
{
    if (!process_resident)
        return REAL(strtok)(s, delim);
    return strtok_r(s, delim, PROCESS_STATE(STATE_STRTOK, char *));
}

/* What getopt() becomes in a program that asks for strict POSIX. */
int __posix_getopt(int argc, char *const *argv, const char *shortopts);

enum parser { SHORT_ONLY, POSIX_ONLY, LONG, LONG_WITH_ONE_DASH };

struct step {
    enum parser parser;
    int optind; /* before it */
    const char *letters;
    const struct option *words;
};

struct scan {
    int argc;
    char **argv;
    char **first_order; /* of argv, which the parser permutes */
    VECTOR(struct step) steps;
};

static const struct process *last_scanner;

static int parse(const struct step *step, int argc, char **argv, int *word_index)
{
    switch (step->parser) {
    case SHORT_ONLY:
        return REAL(getopt)(argc, argv, step->letters);
    case POSIX_ONLY:
        return REAL(__posix_getopt)(argc, argv, step->letters);
    case LONG:
        return REAL(getopt_long)(argc, argv, step->letters, step->words, word_index);
    default:
        return REAL(getopt_long_only)(argc, argv, step->letters, step->words, word_index);
    }
}

/* A copy of the long options that sets none of the program's flags. */
static struct option *without_flags(const struct option *words)
{
    size_t count = 0;
    while (words && words[count].name)
        count++;
    struct option *copy = memory_zeroed(count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = (struct option){words[i].name, words[i].has_arg, NULL, words[i].val};
    return copy;
}

static void replay(const struct scan *scan, const struct step *next)
{
    int reports_errors = opterr;
    opterr = 0;
    optind = 0; /* makes the parser start afresh */
    parse(scan->steps.count ? scan->steps.items : next, 1, scan->argv, NULL);
    if (scan->steps.count)
        memcpy(scan->argv, scan->first_order, (size_t)scan->argc * sizeof *scan->argv);
    vector_each (step, &scan->steps) {
        struct option *words = without_flags(step->words);
        optind = step->optind;
        parse(&(struct step){step->parser, 0, step->letters, words}, scan->argc, scan->argv, NULL);
        memory_free(words);
    }
    opterr = reports_errors;
    optind = next->optind;
}

static int take_step(struct step step, int argc, char *const *arguments, int *word_index)
{
    char **argv = (char **)arguments;
    if (!process_resident || argc < 1)
        return parse(&step, argc, argv, word_index);
    segments_add_small(&optind, sizeof optind);
    segments_add_small(&opterr, sizeof opterr);
    segments_add_small(&optopt, sizeof optopt);
    segments_add_small(&optarg, sizeof optarg);

    struct scan *scan = PROCESS_STATE(STATE_GETOPT, struct scan);
    if (scan->steps.count == 0 || optind == 0 || scan->argv != argv || scan->argc != argc) {
        memory_free(scan->first_order);
        scan->first_order = memory_duplicate(argv, (size_t)argc * sizeof *argv);
        scan->argc = argc;
        scan->argv = argv;
        scan->steps.count = 0;
    }
    step.optind = optind;
    if (last_scanner != process_resident)
        replay(scan, &step);
    last_scanner = process_resident;
    vector_push(&scan->steps, step);
    int result = parse(&step, argc, argv, word_index);
    if (result == -1)
        scan->steps.count = 0;
    return result;
}

INTERPOSED int getopt(int argc, char *const *argv, const char *shortopts)
{
    return take_step((struct step){SHORT_ONLY, 0, shortopts, NULL}, argc, argv, NULL);
}

INTERPOSED int __posix_getopt(int argc, char *const *argv, const char *shortopts)
{
    return take_step((struct step){POSIX_ONLY, 0, shortopts, NULL}, argc, argv, NULL);
}

INTERPOSED int getopt_long(int argc, char *const *argv, const char *shortopts,
                           const struct option *longopts, int *longind)
{
    return take_step((struct step){LONG, 0, shortopts, longopts}, argc, argv, longind);
}

INTERPOSED int getopt_long_only(int argc, char *const *argv, const char *shortopts,
                                const struct option *longopts, int *longind)
{
    return take_step((struct step){LONG_WITH_ONE_DASH, 0, shortopts, longopts}, argc, argv,
                     longind);
}
