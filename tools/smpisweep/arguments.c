#include "arguments.h"

#include "base/command_line.h"
#include "shared/flags.h"
#include "table.h"

#include <string.h>

enum { USUAL_TASKS = 1000 }; /* Slurm's MaxArraySize allows that many by default */

#define SYNOPSIS "smpisweep -vary NAME=VALUE,VALUE... [flags] -- [smpirun's flags] program"

#define FIELD(kind, field) kind, offsetof(struct sweep, field)

static const struct command_syntax syntax = {
    "usage: " SYNOPSIS "\n\n"
    "Runs smpirun for each combination of some values, and writes a table and curves.\n"
    "The same command resumes a sweep that was interrupted.",
    "A NAME is one of:\n"
    "  np, platform...    A flag of smpirun's that takes a value.\n"
    "  ID.attribute       A part of the platform, as for -set.\n"
    "  smpi/allreduce...  An option, as for --cfg.\n"
    "  any other          What {NAME} stands for after the --, or else a parameter of a Lua\n"
    "                     platform. {folder} stands for the point's own folder.",
    (const struct command_flag[]){
        {"-vary", "NAME=A,B...", "A name and its values. Write \\, for a comma in a value.",
         FIELD(TAKES_LIST, lists)},
        {"-o", "FILE.csv", "The table, by default sweep.csv; FILE.html goes beside it.",
         FIELD(TAKES_TEXT, table_path)},
        {"-j", "N", "Run N points at a time; by default one on each core.",
         FIELD(TAKES_COUNT, width)},
        {"-time-limit", "TIME", "Stop a point after this much real time, such as 90s or 2h.",
         FIELD(TAKES_SECONDS, time_limit)},
        {"-input", "FILE", "The standard input of every point; by default none.",
         FIELD(TAKES_TEXT, input)},
        {"-separate", NULL, "Run the program in its point's folder.",
         FIELD(TAKES_NOTHING, is_separate)},
        {"-retry", NULL, "Run the points that have failed again.", FIELD(TAKES_NOTHING, retries)},
        {"-restart", NULL, "Drop the table, and run every point.", FIELD(TAKES_NOTHING, restarts)},
        {"-list", NULL, "Check the points, print their commands, and run nothing.",
         FIELD(TAKES_NOTHING, only_lists)},
        {"-slurm", NULL, "Run the points as a Slurm job array.", FIELD(TAKES_NOTHING, uses_slurm)},
        {"-sbatch", "OPTION", "An option for sbatch, such as --time=30.",
         FIELD(TAKES_LIST, sbatch_options)},
        {"-tasks", "N", "The array has at most N tasks; by default 1000.",
         FIELD(TAKES_COUNT, tasks)},
        {"-task", "N", "Be that task of the array, as the job script asks.",
         FIELD(TAKES_TEXT, task)},
        {0},
    },
};

static text_list split_values(const char *text)
{
    text_list values = {0};
    char *value = text_copy(text);
    char *end = value;
    for (bool is_last = false; !is_last; text++) {
        is_last = !*text;
        if (is_last || *text == ',') {
            *end = '\0';
            vector_push(&values, text_trim(text_copy(value)));
            end = value;
        } else {
            text += text[0] == '\\' && text[1] == ',';
            *end++ = *text;
        }
    }
    memory_free(value);
    return values;
}

static bool check_name(const struct sweep *sweep, const char *name, struct diag *diag)
{
    vector_each (other, &sweep->variables)
        if (text_equals(other->name, name))
            return diag_error(diag, COMMAND_LINE, "%s is varied twice: give one list", name);
    if (table_has_heading(name) || text_equals(name, "folder"))
        return diag_error(diag, COMMAND_LINE, "the name %s is smpisweep's own: choose another",
                          name);
    return sweep->variables.count < MAX_VARIABLES ||
           diag_error(diag, COMMAND_LINE, "at most %d names can vary", MAX_VARIABLES);
}

static bool add_variable(struct sweep *sweep, const char *text, struct diag *diag)
{
    const char *equals = strchr(text, '=');
    struct variable variable = {
        text_trim(text_format("%.*s", equals ? (int)(equals - text) : 0, text))};
    if (!equals || !*variable.name) {
        diag_error(diag, COMMAND_LINE, "\"%s\" is not a valid list for -vary", text);
        return diag_hint(diag, "write NAME=VALUE,VALUE, such as np=16,64");
    }
    if (!check_name(sweep, variable.name, diag))
        return false;
    text_list values = split_values(equals + 1);
    for (size_t i = 0; i < values.count; i++) {
        if (!*values.items[i])
            return diag_error(diag, COMMAND_LINE, "the list \"%s\" has an empty value", text);
        if (variable_value(&variable, values.items[i])->position != i) {
            diag_error(diag, COMMAND_LINE, "the list of %s has \"%s\" twice", variable.name,
                       values.items[i]);
            return diag_hint(diag, "for a comma in a value, write \\, and quote the list");
        }
    }
    text_list_free(&values);
    vector_push(&sweep->variables, variable);
    return true;
}

static enum variable_kind kind_of(const struct sweep *sweep, const char *name)
{
    for (const struct flag *flag = launch_flags; flag->name; flag++)
        if (flag->argument && text_equals(flag->name + 1, name))
            return VARIES_FLAG;
    if (strchr(name, '.'))
        return VARIES_CHANGE;
    if (strchr(name, '/'))
        return VARIES_OPTION;
    char *mark = text_format("{%s}", name);
    bool is_used = sweep->input && strstr(sweep->input, mark);
    vector_each (word, &sweep->command)
        is_used |= strstr(*word, mark) != NULL;
    memory_free(mark);
    return is_used ? VARIES_TEXT : VARIES_CHANGE;
}

static bool complete(struct sweep *sweep, struct diag *diag)
{
    if (sweep->variables.count == 0 || sweep->command.count == 0) {
        diag_error(diag, COMMAND_LINE, "nothing to %s", sweep->variables.count ? "run" : "vary");
        return diag_hint(diag, SYNOPSIS);
    }
    if (sweep->sbatch_options.count > 0 && !sweep->uses_slurm)
        return diag_error(diag, COMMAND_LINE, "-sbatch needs -slurm");
    double points = 1;
    vector_each (variable, &sweep->variables) {
        points *= (double)variable->values.count;
        variable->kind = kind_of(sweep, variable->name);
        if (text_equals(variable->name, "np") || text_equals(variable->name, "smpi/np"))
            sweep->ranks = variable;
    }
    const char *dot = strrchr(sweep->table_path, '.');
    int stem = (int)strlen(sweep->table_path) - (dot && !strcasecmp(dot, ".csv") ? 4 : 0);
    sweep->page_path = text_format("%.*s.html", stem, sweep->table_path);
    sweep->folder = text_format("%.*s.points", stem, sweep->table_path);
    return points <= MAX_POINTS ||
           diag_error(diag, COMMAND_LINE, "the lists give %.0f points; a sweep has at most %d",
                      points, MAX_POINTS);
}

bool arguments_parse(struct sweep *sweep, char **words, struct diag *diag)
{
    sweep->table_path = "sweep.csv";
    sweep->tasks = USUAL_TASKS;
    for (char **word = words; *word; word++)
        vector_push(&sweep->own_words, *word);
    text_list rest = {0};
    if (!flags_parse(&syntax, sweep, words, &rest, diag))
        return false;
    if (rest.count > 0 && !text_equals(rest.items[0], "--")) {
        diag_error(diag, COMMAND_LINE, "\"%s\" is no flag of smpisweep's", rest.items[0]);
        return diag_hint(diag, "smpirun's flags and the program go after a --");
    }
    for (size_t i = 1; i < rest.count; i++)
        vector_push(&sweep->command, rest.items[i]);
    vector_free(&rest);
    sweep->tasks = (int)min_int64(sweep->tasks, MAX_POINTS);
    vector_each (list, &sweep->lists)
        if (!add_variable(sweep, *list, diag))
            return false;
    return complete(sweep, diag);
}
