#include "smpi/api/tool_interface.h"

#include "base/option_value.h"
#include "base/text.h"
#include "smpi/api/call.h"

#include <string.h>

struct MPIR_T_pvar_handle_s *const MPI_T_PVAR_ALL_HANDLES = (MPI_T_pvar_handle)-1;

/* The program's handles are pointers. They hold integers, so that a stale one can be told. */
enum tool_handle { TOOL_VARIABLE, TOOL_SESSION, TOOL_HANDLES };

struct tools {
    struct map beginnings; /* by rank: how many it has not ended */
    struct handle_table handles[TOOL_HANDLES];
    struct control_variable {
        char *name;
        int category;
        MPI_Datatype type;
        text_list words; /* of its enumeration */
        const void *value;
    } variables[OPTION_COUNT];
    text_list categories;
};

static int position_in(const text_list *list, const char *text)
{
    vector_each (item, list)
        if (text_equals(*item, text))
            return (int)(item - list->items);
    return -1;
}

static void add_variable(struct tools *tools, const struct config *config, enum option_index option)
{
    const char *keys = config_help(option).keys;
    struct control_variable *variable = &tools->variables[option];
    variable->name = text_format("%.*s", (int)strcspn(keys, " "), keys);
    char *prefix = text_format("%.*s", (int)strcspn(keys, "/ "), keys);
    if (position_in(&tools->categories, prefix) < 0)
        vector_push(&tools->categories, text_copy(prefix));
    variable->category = position_in(&tools->categories, prefix);
    memory_free(prefix);

    const struct value_kind *kind = config_kind(option);
    variable->value = config_field(config, option);
    variable->type = MPI_INT;
    if (kind->parse == value_parse_flag) {
        variable->words = text_split("no|yes", "|");
        variable->value = memory_duplicate(&(int){*(const bool *)variable->value}, sizeof(int));
    } else if (kind->parse == value_parse_choice) {
        variable->words = text_split(kind->wanted, "|");
    } else if (kind->parse == value_parse_number) {
        variable->type = MPI_DOUBLE;
    } else if (kind->parse != value_parse_count) {
        variable->type = MPI_CHAR;
        variable->value = config->texts[option] ? config->texts[option] : "";
    }
}

static struct rank *caller(void)
{
    return call_begin_query("MPI_T").rank;
}

static uintptr_t beginnings_of(const struct rank *rank)
{
    const struct tools *tools = job_of(rank)->tools;
    return tools ? (uintptr_t)map_get(&tools->beginnings, (uint64_t)rank->process.index) : 0;
}

static void count_beginnings(const struct rank *rank, int change)
{
    map_set(&job_of(rank)->tools->beginnings, (uint64_t)rank->process.index,
            (void *)(beginnings_of(rank) + (uintptr_t)change));
}

/* Null unless the caller has begun. */
static struct tools *active_tools(void)
{
    return beginnings_of(caller()) ? job_of(caller())->tools : NULL;
}

static int give(int *out, int value)
{
    if (!out)
        return MPI_T_ERR_INVALID;
    *out = value;
    return MPI_SUCCESS;
}

static void give_text(struct tool_text out, const char *text)
{
    if (!out.length)
        return;
    bool copies = out.text && *out.length > 0;
    *out.length =
        1 + (int)(copies ? copy_name(out.text, (size_t)*out.length, text) : (int64_t)strlen(text));
}

int tools_begin(int required, int *provided)
{
    struct job *job = job_of(caller());
    if (give(provided, required > MPI_THREAD_SINGLE ? MPI_THREAD_FUNNELED : MPI_THREAD_SINGLE))
        return MPI_T_ERR_INVALID;
    if (!job->tools) {
        job->tools = memory_zeroed(1, sizeof *job->tools);
        for (enum option_index option = 0; option < OPTION_COUNT; option++)
            add_variable(job->tools, job->world.config, option);
    }
    count_beginnings(caller(), 1);
    return MPI_SUCCESS;
}

int tools_end(void)
{
    if (!active_tools())
        return MPI_T_ERR_NOT_INITIALIZED;
    count_beginnings(caller(), -1);
    return MPI_SUCCESS;
}

int tools_answer(int answer)
{
    return active_tools() ? answer : MPI_T_ERR_NOT_INITIALIZED;
}

static int give_if_active(int *out, int value)
{
    return active_tools() ? give(out, value) : MPI_T_ERR_NOT_INITIALIZED;
}

int tools_give_none(int *count)
{
    return give_if_active(count, 0);
}

/* Requires that the caller has begun. */
static void *open_handle(enum tool_handle kind, const void *object)
{
    struct tools *tools = active_tools();
    if (!tools)
        panic("MPI_T opens a handle before it has begun");
    return (void *)(intptr_t)handle_create(tools->handles, (enum handle_kind)kind, (void *)object,
                                           caller()->process.index);
}

/* Null too unless the caller has begun. */
static const void *object_of(enum tool_handle kind, const void *handle)
{
    const struct tools *tools = active_tools();
    int number = (int)(intptr_t)handle;
    if (!tools || number != (intptr_t)handle)
        return NULL;
    return handle_object(tools->handles, (enum handle_kind)kind, number, caller()->process.index);
}

static void *close_handle(const void *handle)
{
    handle_release(active_tools()->handles, (int)(intptr_t)handle);
    return NULL;
}

static const struct control_variable *variable_at(intptr_t index)
{
    const struct tools *tools = active_tools();
    return tools && index >= 0 && index < OPTION_COUNT ? &tools->variables[index] : NULL;
}

static size_t bytes_of(const struct control_variable *variable)
{
    if (variable->type == MPI_CHAR)
        return strlen(variable->value) + 1;
    return variable->type == MPI_INT ? sizeof(int) : sizeof(double);
}

int tools_count_variables(int *count)
{
    return give_if_active(count, OPTION_COUNT);
}

int tools_find_variable(const char *name, int *index)
{
    for (int i = 0; name && variable_at(i); i++)
        if (text_equals(variable_at(i)->name, name))
            return give(index, i);
    return tools_answer(name ? MPI_T_ERR_INVALID_NAME : MPI_T_ERR_INVALID);
}

int tools_describe_variable(int index, struct tool_text name, struct tool_text description,
                            int *verbosity, MPI_Datatype *type, MPI_T_enum *enumeration, int *bind,
                            int *scope)
{
    const struct control_variable *variable = variable_at(index);
    if (!variable)
        return tools_answer(MPI_T_ERR_INVALID_INDEX);
    give_text(name, variable->name);
    give_text(description, config_help((enum option_index)index).help);
    give(verbosity, MPI_T_VERBOSITY_USER_BASIC);
    give(type, variable->type);
    if (enumeration)
        *enumeration = variable->words.count ? (MPI_T_enum)((intptr_t)index + 1) : MPI_T_ENUM_NULL;
    give(bind, MPI_T_BIND_NO_OBJECT);
    give(scope, MPI_T_SCOPE_CONSTANT);
    return MPI_SUCCESS;
}

int tools_open_variable(int index, MPI_T_cvar_handle *handle, int *count)
{
    const struct control_variable *variable = variable_at(index);
    if (!variable)
        return tools_answer(MPI_T_ERR_INVALID_INDEX);
    if (!handle || give(count, variable->type == MPI_CHAR ? (int)bytes_of(variable) : 1))
        return MPI_T_ERR_INVALID;
    *handle = open_handle(TOOL_VARIABLE, variable);
    return MPI_SUCCESS;
}

int tools_close_variable(MPI_T_cvar_handle *handle)
{
    if (!handle || !object_of(TOOL_VARIABLE, *handle))
        return tools_answer(MPI_T_ERR_INVALID_HANDLE);
    *handle = close_handle(*handle);
    return MPI_SUCCESS;
}

int tools_read_variable(MPI_T_cvar_handle handle, void *value)
{
    const struct control_variable *variable = object_of(TOOL_VARIABLE, handle);
    if (!variable || !value)
        return tools_answer(variable ? MPI_T_ERR_INVALID : MPI_T_ERR_INVALID_HANDLE);
    memcpy(value, variable->value, bytes_of(variable));
    return MPI_SUCCESS;
}

int tools_write_variable(MPI_T_cvar_handle handle)
{
    return tools_answer(object_of(TOOL_VARIABLE, handle) ? MPI_T_ERR_CVAR_SET_NEVER
                                                         : MPI_T_ERR_INVALID_HANDLE);
}

static const struct control_variable *enumerated_by(MPI_T_enum enumeration)
{
    const struct control_variable *variable = variable_at((intptr_t)((uintptr_t)enumeration - 1));
    return variable && variable->words.count ? variable : NULL;
}

int tools_describe_enum(MPI_T_enum enumeration, int *count, struct tool_text name)
{
    const struct control_variable *variable = enumerated_by(enumeration);
    if (!variable)
        return tools_answer(MPI_T_ERR_INVALID_HANDLE);
    give_text(name, variable->name);
    return give(count, (int)variable->words.count);
}

int tools_describe_item(MPI_T_enum enumeration, int index, int *value, struct tool_text name)
{
    const struct control_variable *variable = enumerated_by(enumeration);
    if (!variable)
        return tools_answer(MPI_T_ERR_INVALID_HANDLE);
    if ((size_t)index >= variable->words.count)
        return MPI_T_ERR_INVALID_INDEX;
    give_text(name, variable->words.items[index]);
    return give(value, index);
}

static const char *category_at(int index)
{
    const struct tools *tools = active_tools();
    return tools && (size_t)index < tools->categories.count ? tools->categories.items[index] : NULL;
}

int tools_count_categories(int *count)
{
    const struct tools *tools = active_tools();
    return tools ? give(count, (int)tools->categories.count) : MPI_T_ERR_NOT_INITIALIZED;
}

int tools_find_category(const char *name, int *index)
{
    const struct tools *tools = active_tools();
    if (!tools || !name)
        return tools_answer(MPI_T_ERR_INVALID);
    int position = position_in(&tools->categories, name);
    return position < 0 ? MPI_T_ERR_INVALID_NAME : give(index, position);
}

/* Returns how many there are, whatever the room. */
static int list_variables(int category, int room, int *indices)
{
    int count = 0;
    for (int i = 0; variable_at(i); i++)
        if (variable_at(i)->category == category && count++ < room)
            indices[count - 1] = i;
    return count;
}

int tools_describe_category(int index, struct tool_text name, struct tool_text description,
                            int *variables, int *performance_variables, int *categories)
{
    const char *category = category_at(index);
    if (!category)
        return tools_answer(MPI_T_ERR_INVALID_INDEX);
    give_text(name, category);
    char *text = text_format("The options whose keys start with \"%s\".", category);
    give_text(description, text);
    memory_free(text);
    give(variables, list_variables(index, 0, NULL));
    give(performance_variables, 0);
    give(categories, 0);
    return MPI_SUCCESS;
}

int tools_list_none(int category, int room, const int *indices)
{
    if (!category_at(category))
        return tools_answer(MPI_T_ERR_INVALID_INDEX);
    return room == 0 || (room > 0 && indices) ? MPI_SUCCESS : MPI_T_ERR_INVALID;
}

int tools_list_variables(int category, int room, int *indices)
{
    int error = tools_list_none(category, room, indices);
    if (!error)
        list_variables(category, room, indices);
    return error;
}

int tools_count_none(int category, int *count)
{
    return category_at(category) ? give(count, 0) : tools_answer(MPI_T_ERR_INVALID_INDEX);
}

int tools_open_session(MPI_T_pvar_session *session)
{
    if (!active_tools() || !session)
        return tools_answer(MPI_T_ERR_INVALID);
    *session = open_handle(TOOL_SESSION, active_tools());
    return MPI_SUCCESS;
}

int tools_answer_in(MPI_T_pvar_session session, int answer)
{
    return tools_answer(object_of(TOOL_SESSION, session) ? answer : MPI_T_ERR_INVALID_SESSION);
}

int tools_close_session(MPI_T_pvar_session *session)
{
    if (!session || !object_of(TOOL_SESSION, *session))
        return tools_answer(MPI_T_ERR_INVALID_SESSION);
    *session = close_handle(*session);
    return MPI_SUCCESS;
}

int tools_control(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    return tools_answer_in(session, handle == MPI_T_PVAR_ALL_HANDLES ? MPI_SUCCESS
                                                                     : MPI_T_ERR_INVALID_HANDLE);
}
