#include "flags.h"

#include "base/units.h"
#include "base/version.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_flag(const char *name, const char *argument, const char *help)
{
    enum { HELP_COLUMN = 19 };
    printf("  %s %-*s %s\n", name, HELP_COLUMN - (int)strlen(name), argument ? argument : "", help);
}

static void print_help(const struct command_syntax *syntax)
{
    printf("%s\n\n", syntax->before);
    for (const struct command_flag *flag = syntax->flags; flag->name; flag++)
        print_flag(flag->name, flag->argument, flag->help);
    print_flag("-help", NULL, "Print this help.");
    print_flag("-version", NULL, "Print the version.");
    if (syntax->after)
        printf("\n%s\n", syntax->after);
}

static void answer_common_flag(const struct command_syntax *syntax, const char *name)
{
    if (text_equals(name, "-help") || text_equals(name, "-h"))
        print_help(syntax);
    else if (text_equals(name, "-version"))
        puts(MAQUETTE_VERSION_TEXT);
    else
        return;
    exit(fflush(stdout) == 0 ? 0 : EXIT_RUN_FAILED);
}

static bool set_field(const struct command_flag *flag, void *field, char *argument,
                      struct diag *diag)
{
    int64_t count = 0;
    switch (flag->kind) {
    case TAKES_TEXT:
        *(const char **)field = argument;
        return true;
    case TAKES_LIST:
        vector_push((text_list *)field, argument);
        return true;
    case TAKES_COUNT:
        if (!text_to_integer(argument, 1, INT_MAX, &count))
            return diag_error(diag, COMMAND_LINE, "%s needs a whole number from 1, not \"%s\"",
                              flag->name, argument);
        *(int *)field = (int)count;
        return true;
    case TAKES_SECONDS:
        return (units_parse(argument, UNITS_TIME, field) && *(double *)field > 0) ||
               diag_error(diag, COMMAND_LINE, "%s needs a time such as 90s or 2h, not \"%s\"",
                          flag->name, argument);
    default:
        *(bool *)field = true;
        return true;
    }
}

static bool refuse_unknown(const struct command_syntax *syntax, const char *name, struct diag *diag)
{
    struct suggestion suggestion = {name};
    suggestion_offer(&suggestion, "-help");
    for (const struct command_flag *flag = syntax->flags; flag->name; flag++)
        suggestion_offer(&suggestion, flag->name);
    diag_error(diag, COMMAND_LINE, "unknown flag %s", name);
    return diag_hint(diag, "the nearest is %s; -help lists them all", suggestion.nearest);
}

bool flags_parse(const struct command_syntax *syntax, void *fields, char *const *words,
                 text_list *rest, struct diag *diag)
{
    for (bool takes_flags = true; *words; words++) {
        char *word = *words;
        takes_flags &= !text_equals(word, "--");
        if (!takes_flags || word[0] != '-' || !word[1]) {
            vector_push(rest, word);
            continue;
        }
        const char *name = word + (word[1] == '-');
        answer_common_flag(syntax, name);
        const struct command_flag *flag = syntax->flags;
        while (flag->name && !text_equals(flag->name, name))
            flag++;
        if (!flag->name && !syntax->passes_unknown_flags)
            return refuse_unknown(syntax, name, diag);
        if (!flag->name)
            vector_push(rest, word);
        else if (flag->argument && (!words[1] || !*words[1]))
            return diag_error(diag, COMMAND_LINE, "%s needs an argument: %s %s", word, word,
                              flag->argument);
        else if (!set_field(flag, (char *)fields + flag->offset, flag->argument ? *++words : NULL,
                            diag))
            return false;
    }
    return true;
}
