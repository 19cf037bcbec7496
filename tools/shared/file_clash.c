#include "file_clash.h"

#include "base/option_value.h"
#include "program_path.h"
#include "report/output_file.h"

bool option_names_an_input(const struct config *config, enum option_index option)
{
    return config->is_given[option] && config_kind(option)->parse == value_parse_name &&
           option != OPTION_trace_file && is_regular_file(config->texts[option]);
}

void add_launch_inputs(text_list *inputs, const struct launch *launch)
{
    vector_push(inputs, (char *)launch->platform);
    for (enum option_index option = 0; option < OPTION_COUNT; option++)
        if (option_names_an_input(&launch->config, option))
            vector_push(inputs, (char *)launch->config.texts[option]);
}

/* Among the first `count` paths. */
static bool is_replaced(const char *target, const text_list *paths, size_t count)
{
    bool is_found = false;
    for (size_t i = 0; i < count && !is_found; i++) {
        char *other = paths->items[i] ? output_target(paths->items[i]) : NULL;
        is_found = other && text_equals(other, target);
        memory_free(other);
    }
    return is_found;
}

bool outputs_are_apart(const text_list *outputs, const text_list *inputs, struct diag *diag)
{
    bool are_apart = true;
    for (size_t i = 0; i < outputs->count && are_apart; i++) {
        const char *path = outputs->items[i];
        char *target = path && !output_is_direct(path) ? output_target(path) : NULL;
        if (target && is_replaced(target, inputs, inputs->count))
            are_apart =
                diag_error(diag, COMMAND_LINE, "%s is an input, and would be replaced", path);
        else if (target && is_replaced(target, outputs, i))
            are_apart = diag_error(diag, COMMAND_LINE, "%s is named for two outputs", path);
        memory_free(target);
    }
    return are_apart || diag_hint(diag, "give each output a name of its own");
}
