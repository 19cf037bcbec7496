#include "command.h"

#include "base/install_path.h"
#include "digest.h"
#include "settings.h"
#include "shared/file_clash.h"
#include "shared/program_path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *absolute_path(const char *path)
{
    char *directory = getcwd(NULL, 0);
    char *absolute = text_path(directory, path);
    free(directory);
    return absolute;
}

/* What follows "{name}", or null if the text does not start with that. */
static const char *after_mark(const char *text, const char *name)
{
    const char *rest = *text == '{' ? text_after(text + 1, name) : NULL;
    return rest ? text_after(rest, "}") : NULL;
}

static char *expand(const struct sweep *sweep, const struct sweep_point *point, const char *word)
{
    char *expanded = text_copy("");
    while (*word) {
        const char *rest = after_mark(word, "folder");
        const char *value = sweep->is_separate ? "." : point->folder;
        for (size_t i = 0; !rest && i < sweep->variables.count; i++) {
            rest = after_mark(word, sweep->variables.items[i].name);
            value = point->values[i]->text;
        }
        int length = rest ? (int)strlen(value) : 1 + (int)strcspn(word + 1, "{");
        text_append(&expanded, "%.*s", length, rest ? value : word);
        word = rest ? rest : word + length;
    }
    return expanded;
}

static void add(struct command *command, const char *word)
{
    vector_push(&command->words, text_copy(word));
}

static void add_output(struct command *command, const struct sweep_point *point, const char *path)
{
    vector_push(&command->words, point_file(point, basename(path)));
}

/* Points would write over each other's reports and traces, so those go to their folders. */
static void add_typed_flags(struct command *command, const struct sweep_point *point,
                            const struct launch *typed)
{
    size_t reports = 0;
    vector_each (word, &typed->our_words) {
        if (reports < typed->reports.count && *word == typed->reports.items[reports])
            add_output(command, point, typed->reports.items[reports++]);
        else
            add(command, *word);
    }
    if (!typed->config.show_summary) /* it has the simulated time */
        add(command, "--cfg=smpi/display-timing:yes");
}

static void add_values(struct command *command, const struct sweep *sweep,
                       const struct sweep_point *point)
{
    for (size_t i = 0; i < sweep->variables.count; i++) {
        const struct variable *variable = &sweep->variables.items[i];
        const char *value = point->values[i]->text;
        if (variable->kind == VARIES_FLAG) {
            vector_push(&command->words, text_format("-%s", variable->name));
            add(command, value);
        } else if (variable->kind == VARIES_OPTION) {
            vector_push(&command->words, text_format("--cfg=%s:%s", variable->name, value));
        } else if (variable->kind == VARIES_CHANGE) {
            add(command, "-set");
            vector_push(&command->words, text_format("%s=%s", variable->name, value));
        }
    }
}

/* A varied option may ask for the trace, or choose its format. */
static void add_trace(struct command *command, const struct sweep_point *point)
{
    struct launch launch = {0};
    struct diag unshown = {0};
    const char *trace =
        launch_parse(&launch, command->words.items + 1, command->words.count - 1, &unshown)
            ? trace_to_write(&launch.config)
            : NULL;
    if (trace) {
        add(command, "-trace-file");
        add_output(command, point, trace);
    }
    diag_clear(&unshown);
    launch_destroy(&launch);
}

static void add_program(struct command *command, const struct sweep *sweep,
                        const struct sweep_point *point, const text_list *program)
{
    if (program->count == 0)
        return;
    command->program = locate_program(program->items[0]);
    bool moves = sweep->is_separate && command->program;
    if (moves) { /* not env, which takes a path with a "=" for a variable */
        static const char *const shell[] = {"sh", "-c", "cd -P -- \"$0\" && exec \"$@\""};
        for (size_t i = 0; i < LENGTH(shell); i++)
            add(command, shell[i]);
        vector_push(&command->words, absolute_path(point->folder));
        vector_push(&command->words, absolute_path(command->program));
    } else if (program->items[0][0] == '-') {
        add(command, "--");
    }
    for (size_t i = moves; i < program->count; i++)
        add(command, program->items[i]);
}

bool command_make(struct command *command, const struct sweep *sweep,
                  const struct sweep_point *point, struct diag *diag)
{
    text_list words = {0};
    vector_each (word, &sweep->command)
        vector_push(&words, expand(sweep, point, *word));
    command->input = sweep->input ? expand(sweep, point, sweep->input) : NULL;
    struct launch typed = {0};
    bool valid = launch_parse(&typed, words.items, words.count, diag);
    if (valid) {
        vector_push(&command->words, install_path("bin/smpirun"));
        add_typed_flags(command, point, &typed);
        add_values(command, sweep, point);
        add_trace(command, point);
        add_program(command, sweep, point, &typed.program);
        valid = launch_parse(&command->launch, command->words.items + 1, command->words.count - 1,
                             diag);
    }
    launch_destroy(&typed);
    text_list_free(&words);
    return valid;
}

void command_destroy(struct command *command)
{
    launch_destroy(&command->launch);
    text_list_free(&command->words);
    memory_free(command->program);
    memory_free(command->input);
}

char *command_text(const struct command *command)
{
    char *text = text_for_shell_all(&command->words);
    char *input = command->input ? text_for_shell(command->input) : NULL;
    if (input)
        text_append(&text, " <%s", input);
    memory_free(input);
    return text;
}

static bool check_files(const struct command *command, struct diag *diag)
{
    const struct launch *launch = &command->launch;
    bool is_replay = *launch->config.replay;
    if (launch->action != LAUNCH_RUN || launch->route[0] || launch->graphviz ||
        (launch->program.count == 0 && !is_replay))
        return diag_error(diag, COMMAND_LINE, "this command runs no program");
    if (!is_replay && (!command->program || !is_executable_file(command->program)))
        return diag_error(diag, COMMAND_LINE, "cannot run %s: there is no such program",
                          command->program ? command->program : launch->program.items[0]);
    const char *inputs[] = {launch->platform, launch->config.hostfile, launch->config.replay,
                            command->input};
    for (size_t i = 0; i < LENGTH(inputs); i++) {
        if (!inputs[i] || !*inputs[i])
            continue;
        if (access(inputs[i], R_OK) != 0)
            return diag_error(diag, COMMAND_LINE, "cannot read %s: %s", inputs[i], strerror(errno));
        if (!is_regular_file(inputs[i]))
            return diag_error(diag, COMMAND_LINE, "every point reads %s, so it must be a file",
                              inputs[i]);
    }
    return true;
}

bool commands_check(const struct sweep *sweep, struct diag *diag)
{
    vector_each (point, &sweep->listed) {
        struct command command = {0};
        struct diag found = {0};
        bool valid = command_make(&command, sweep, *point, &found) &&
                     check_files(&command, &found) && settings_check(&command.launch, &found);
        command_destroy(&command);
        if (!valid) {
            diag_print(&found);
            return diag_error(diag, COMMAND_LINE, "the point %s cannot run, so none was started",
                              point_label(sweep, *point, NULL));
        }
        diag_clear(&found); /* each run gives its own notices */
    }
    return true;
}

static const char *digest_of_file(const char *path)
{
    static struct name_table known;
    struct known_file {
        const char *path, *digest;
    } *entry = name_table_find(&known, path);
    if (entry)
        return entry->digest;
    uint64_t digest = DIGEST_START;
    FILE *file = is_regular_file(path) ? fopen(path, "re") : NULL;
    for (int byte = 0; file && (byte = getc_unlocked(file)) != EOF;)
        digest = digest_byte(digest, byte);
    if (file)
        fclose(file);
    entry = memory_duplicate(&(struct known_file){text_copy(path), text_format("%lx", digest)},
                             sizeof *entry);
    name_table_add(&known, entry);
    return entry->digest;
}

/* Such as the hostfile, or a file of rules. */
struct inputs command_inputs(const struct sweep *sweep, const struct sweep_point *point)
{
    struct command command = {0};
    struct diag unshown = {0};
    command_make(&command, sweep, point, &unshown);
    diag_clear(&unshown);

    char *label = point_label(sweep, point, NULL);
    uint64_t typed = digest_text(DIGEST_START, label);
    memory_free(label);
    typed = digest_text(typed, command.launch.defaults ? command.launch.defaults : "");
    vector_each (word, &sweep->command)
        typed = digest_text(typed, *word);

    uint64_t contents = DIGEST_START;
    const char *paths[] = {command.program, command.launch.platform, command.input};
    for (size_t i = 0; i < LENGTH(paths); i++)
        contents = digest_text(contents, digest_of_file(paths[i] ? paths[i] : ""));
    for (enum option_index option = 0; option < OPTION_COUNT; option++)
        if (option_names_an_input(&command.launch.config, option))
            contents = digest_text(contents, digest_of_file(command.launch.config.texts[option]));
    command_destroy(&command);

    struct inputs inputs;
    snprintf(inputs.command, sizeof inputs.command, "%016lx", typed);
    snprintf(inputs.files, sizeof inputs.files, "%016lx", contents);
    return inputs;
}
