#include "base/command_line.h"

#include "base/units.h"

#include <stdlib.h>
#include <string.h>

#define OPTION_FLAG(key) FLAG_SETS_OPTION, .detail = (key)
#define TEXT_FLAG(field) FLAG_SETS_TEXT, .position = offsetof(struct launch, field)
#define SWITCH_FLAG(field) FLAG_TURNS_ON, .position = offsetof(struct launch, field)
#define PAIR_FLAG(field) FLAG_SETS_PAIR, .position = offsetof(struct launch, field)
#define LIST_FLAG(field) FLAG_ADDS_TEXT, .position = offsetof(struct launch, field)
#define ACTION_FLAG(action) FLAG_ACTS, .position = (action)
#define INERT_FLAG(reason) FLAG_IS_INERT, .detail = (reason)
#define UNAVAILABLE_FLAG(missing) NULL, FLAG_IS_UNAVAILABLE, .detail = (missing)

const struct flag launch_flags[] = {
    {"-np", "-n", "N", OPTION_FLAG("smpi/np"), .help = "Number of ranks; by default one per slot."},
    {"-platform", NULL, "FILE", TEXT_FLAG(platform),
     .help = "The machine, in SimGrid's XML or in Lua; by default a built-in cluster."},
    {"-set", NULL, "ID.ATTRIBUTE=VALUE", LIST_FLAG(changes),
     .help = "Change a cluster, host or link. ID may be a pattern, and VALUE a factor such as 2x."},
    {"-describe", NULL, NULL, ACTION_FLAG(LAUNCH_DESCRIBE),
     .help = "Print the platform's hosts, links, zones and sample routes, and run nothing."},
    {"-route", NULL, "FROM TO", PAIR_FLAG(route),
     .help = "Print the links from one host to another, and run nothing."},
    {"-graphviz", NULL, "FILE", TEXT_FLAG(graphviz),
     .help = "Write the platform's topology for Graphviz, and run nothing."},
    {"-hostfile", "-machinefile", "FILE", OPTION_FLAG("smpi/hostfile"),
     .help = "The hosts of the ranks, one per line, as name or name:slots."},
    {"-map", NULL, NULL, OPTION_FLAG("smpi/map:yes"), .help = "Print each rank's host."},
    {"-bandwidth", NULL, "RATE", TEXT_FLAG(bandwidth),
     .help = "Bandwidth of the built-in platform's links; by default 25GBps."},
    {"-latency", NULL, "TIME", TEXT_FLAG(latency), .help = "Their latency; by default 500ns."},
    {"-defaults", NULL, "NAME", TEXT_FLAG(defaults),
     .help = "maquette, or simgrid for SimGrid's defaults; also read from SMPI_DEFAULTS."},
    {"-quiet", NULL, NULL, OPTION_FLAG("smpi/display-timing:no"), .help = "Leave out the summary."},
    {"-report", NULL, "FILE", LIST_FLAG(reports),
     .help = "Write a report of the run, as NAME.html or NAME.json. May be given twice."},
    {"-explain", NULL, NULL, SWITCH_FLAG(explains),
     .help = "Follow the critical path, and say what its time is made of."},
    {"-trace", NULL, NULL, OPTION_FLAG("tracing:yes"),
     .help = "Write a Paje trace, by default to smpi_simgrid.trace."},
    {"-trace-file", NULL, "FILE", OPTION_FLAG("tracing/filename"),
     .help = "Write the trace there. NAME.json is for Perfetto, and NAME.otf2 is OTF2."},
    {"-trace-ti", NULL, NULL, OPTION_FLAG("tracing:yes tracing/smpi/format:TI"),
     .help = "Write a time-independent trace, by default to smpi_simgrid.txt."},
    {"-replay", NULL, "FILE", OPTION_FLAG("smpi/replay"),
     .help = "Run a time-independent trace, given by its index, in place of a program."},
    {"-trace-grouped", NULL, NULL, OPTION_FLAG("tracing/smpi/group:yes"),
     .help = "In a Paje trace, nest the ranks in their hosts."},
    {"-trace-comment", NULL, "TEXT", OPTION_FLAG("tracing/comment"),
     .help = "A comment for the trace's header."},
    {"-trace-comment-file", NULL, "FILE", OPTION_FLAG("tracing/comment-file"),
     .help = "The same, from a file."},
    {"-analyze", NULL, NULL,
     OPTION_FLAG(
         "smpi/pedantic:yes smpi/list-leaks:50 smpi/buffering:zero smpi/barrier-collectives:yes"),
     .help = "Look harder for misuse of MPI. This lengthens the simulated time."},
    {"-wrapper", NULL, "COMMAND", TEXT_FLAG(wrapper),
     .help = "Run the program under a tool, such as \"valgrind -q\" or \"perf record\"."},
    /* SIGSYS is how we watch a loop of polls for system calls. */
    {"-gdb", NULL, NULL, TEXT_FLAG(wrapper),
     .detail = "gdb -q -return-child-result -iex 'pipe handle SIGSYS noprint | true' --args",
     .help = "Run it under GDB."},
    {"-lldb", NULL, NULL, TEXT_FLAG(wrapper), .detail = "lldb --", .help = "Run it under LLDB."},
    {"-vgdb", NULL, NULL, TEXT_FLAG(wrapper), .detail = "valgrind --vgdb=yes --vgdb-error=0",
     .help = "Run it under Valgrind, which waits for GDB to attach."},
    {"-help", "-h", NULL, ACTION_FLAG(LAUNCH_HELP), .help = "Print this help."},
    {"-help-coll", NULL, NULL, ACTION_FLAG(LAUNCH_HELP_COLLECTIVES),
     .help = "List the algorithms of the collectives."},
    {"-version", "-v", NULL, ACTION_FLAG(LAUNCH_VERSION), .help = "Print the version."},
    {"-git-version", NULL, NULL, ACTION_FLAG(LAUNCH_VERSION)},

    {"-foreground", NULL, NULL, INERT_FLAG("a run is always in the foreground")},
    {"-keep-temps", NULL, NULL, INERT_FLAG("a run makes no temporary file")},
    {"-tmpdir", NULL, "FOLDER", INERT_FLAG("a run makes no temporary file")},
    {"-no-privatize", NULL, NULL, INERT_FLAG("each rank always has its own globals")},

    {"-trace-resource", NULL,
     UNAVAILABLE_FLAG("traces of hosts and links; -report gives the busiest links")},
    {0},
};

/* A flag may have one dash or two. */
static const struct flag *find_flag(const char *word)
{
    word += word[1] == '-';
    for (const struct flag *flag = launch_flags; flag->name; flag++)
        if (text_equals(flag->name, word) ||
            (flag->other_name && text_equals(flag->other_name, word)))
            return flag;
    return NULL;
}

static bool refuse_unknown(const char *word, struct diag *diag)
{
    struct suggestion suggestion = {.word = word + (word[1] == '-')};
    for (const struct flag *flag = launch_flags; flag->name; flag++)
        suggestion_offer(&suggestion, flag->name);
    if (text_after(suggestion.word, "-cfg"))
        suggestion.nearest = "--cfg=key:value";
    diag_error(diag, COMMAND_LINE, "unknown flag %s", word);
    return diag_hint(diag, "the nearest is %s; smpirun --help lists them all", suggestion.nearest);
}

static bool obey(struct launch *launch, const struct flag *flag, const char *word,
                 const char *argument, struct diag *diag)
{
    switch (flag->effect) {
    case FLAG_SETS_OPTION:
        return argument ? config_set_as(&launch->config, flag->detail, word, argument, diag)
                        : config_apply(&launch->config, flag->detail, diag);
    case FLAG_SETS_TEXT:
        memcpy((char *)launch + flag->position, argument ? &argument : &flag->detail,
               sizeof argument);
        return true;
    case FLAG_TURNS_ON:
        *(bool *)((char *)launch + flag->position) = true;
        return true;
    case FLAG_SETS_PAIR:
        memcpy((char *)launch + flag->position, &vector_last(&launch->our_words) - 1,
               2 * sizeof argument);
        return true;
    case FLAG_ADDS_TEXT: {
        text_list *list = (text_list *)((char *)launch + flag->position);
        vector_push(list, vector_last(&launch->our_words));
        return true;
    }
    case FLAG_ACTS:
        launch->action = (enum launch_action)flag->position;
        return true;
    case FLAG_IS_INERT:
        diag_notice(diag, COMMAND_LINE, "%s has no effect: %s", word, flag->detail);
        return true;
    default:
        return diag_error(diag, COMMAND_LINE, "%s is not available: this version lacks %s", word,
                          flag->detail);
    }
}

static bool is_setting(const char *word)
{
    return text_after(word, "--cfg=") || text_after(word, "--log=");
}

static bool take_setting(struct launch *launch, char *word, struct diag *diag)
{
    vector_push(&launch->our_words, word);
    const char *settings = text_after(word, "--cfg=");
    if (settings)
        return config_apply(&launch->config, settings, diag);
    diag_notice(diag, COMMAND_LINE, "%s has no effect: there are no logs", word);
    return true;
}

/* Moves *next past the flag and its argument. */
static bool take_flag(struct launch *launch, char *const *words, size_t count, size_t *next,
                      struct diag *diag)
{
    char *word = words[(*next)++];
    if (is_setting(word))
        return take_setting(launch, word, diag);
    const struct flag *flag = find_flag(word);
    if (!flag)
        return refuse_unknown(word, diag);
    char *argument = NULL;
    vector_push(&launch->our_words, word);
    for (int left = flag->effect == FLAG_SETS_PAIR ? 2 : flag->argument != NULL; left > 0; left--) {
        if (*next == count || !*words[*next])
            return diag_error(diag, COMMAND_LINE, "%s needs an argument: %s %s", word, word,
                              flag->argument);
        argument = words[(*next)++];
        vector_push(&launch->our_words, argument);
    }
    return obey(launch, flag, word, argument, diag);
}

static bool check_builtin_link(const struct launch *launch, const char *flag, const char *text,
                               enum unit_kind kind, struct diag *diag)
{
    double value = 0;
    if (text && launch->platform)
        return diag_error(diag, COMMAND_LINE,
                          "%s is for the built-in platform, and cannot go with -platform", flag);
    if (!text || (units_parse(text, kind, &value) && (value > 0 || kind == UNITS_TIME)))
        return true;
    diag_error(diag, COMMAND_LINE, "\"%s\" is not a valid %s for %s", text, units_name(kind), flag);
    return diag_hint(diag, "give one such as %s", units_examples(kind));
}

bool launch_parse(struct launch *launch, char *const *words, size_t count, struct diag *diag)
{
    size_t next = 0;
    while (next < count && words[next][0] == '-' && !text_equals(words[next], "--"))
        if (!take_flag(launch, words, count, &next, diag))
            return false;
    /* A "--" before the program is ours. One after it is the program's, and ends our settings. */
    next += next < count && text_equals(words[next], "--");
    for (bool takes_settings = true; next < count; next++) {
        takes_settings &= !text_equals(words[next], "--");
        if (!takes_settings || !is_setting(words[next]))
            vector_push(&launch->program, words[next]);
        else if (!take_setting(launch, words[next], diag))
            return false;
    }
    const char *from_environment = getenv("SMPI_DEFAULTS");
    if (!launch->defaults && from_environment && *from_environment)
        launch->defaults = from_environment;
    return check_builtin_link(launch, "-bandwidth", launch->bandwidth, UNITS_BANDWIDTH, diag) &&
           check_builtin_link(launch, "-latency", launch->latency, UNITS_TIME, diag) &&
           config_complete(&launch->config, launch->defaults, diag);
}

void launch_destroy(struct launch *launch)
{
    config_destroy(&launch->config);
    vector_free(&launch->changes);
    vector_free(&launch->reports);
    vector_free(&launch->our_words);
    vector_free(&launch->program);
}
