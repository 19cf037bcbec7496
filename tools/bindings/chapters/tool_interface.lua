-- MPI_T, which has no Fortran forms.

local chapter = require("chapter").new({ "smpi/api/tool_interface.h" })

local function tool(name, declarations, does)
    local parameters = declarations:gsub("%s*([^,]+),?", "{%1};")
    chapter.define("T_" .. name, parameters, { value = "int", does = does })
end

local name, description = "char *name, int *name_len", "char *desc, int *desc_len"
local name_text = "(struct tool_text){name, name_len}"
local texts = name_text .. ", (struct tool_text){desc, desc_len}"
local bad_index, bad_handle = "tools_answer(MPI_T_ERR_INVALID_INDEX)", "tools_answer(MPI_T_ERR_INVALID_HANDLE)"
local bad_name = "tools_answer(name ? MPI_T_ERR_INVALID_NAME : MPI_T_ERR_INVALID)"

tool("init_thread", "int required, int *provided", "tools_begin(required, provided)")
tool("finalize", "", "tools_end()")

tool("enum_get_info", "MPI_T_enum enumtype, int *num, " .. name,
    "tools_describe_enum(enumtype, num, " .. name_text .. ")")
tool("enum_get_item", "MPI_T_enum enumtype, int indx, int *value, " .. name,
    "tools_describe_item(enumtype, indx, value, " .. name_text .. ")")

local about = name .. ", int *verbosity, "
local typed = "MPI_Datatype *datatype, MPI_T_enum *enumtype, " .. description .. ", int *bind, "
tool("cvar_get_num", "int *num_cvar", "tools_count_variables(num_cvar)")
tool("cvar_get_index", "const char *name, int *cvar_index", "tools_find_variable(name, cvar_index)")
tool("cvar_get_info", "int cvar_index, " .. about .. typed .. "int *scope",
    "tools_describe_variable(cvar_index, " .. texts .. ", verbosity, datatype, enumtype, bind, scope)")
tool("cvar_handle_alloc", "int cvar_index, void *obj_handle, MPI_T_cvar_handle *handle, int *count",
    "tools_open_variable(cvar_index, handle, count)")
tool("cvar_handle_free", "MPI_T_cvar_handle *handle", "tools_close_variable(handle)")
tool("cvar_read", "MPI_T_cvar_handle handle, void *buf", "tools_read_variable(handle, buf)")
tool("cvar_write", "MPI_T_cvar_handle handle, const void *buf", "tools_write_variable(handle)")

tool("category_get_num", "int *num_cat", "tools_count_categories(num_cat)")
tool("category_changed", "int *update_number", "tools_give_none(update_number)")
tool("category_get_index", "const char *name, int *cat_index", "tools_find_category(name, cat_index)")
tool("category_get_info",
    ("int cat_index, %s, %s, int *num_cvars, int *num_pvars, int *num_categories"):format(name, description),
    "tools_describe_category(cat_index, " .. texts .. ", num_cvars, num_pvars, num_categories)")
tool("category_get_num_events", "int cat_index, int *num_events", "tools_count_none(cat_index, num_events)")
for members, lister in pairs({ cvars = "variables", pvars = "none", events = "none", categories = "none" }) do
    tool("category_get_" .. members, "int cat_index, int len, int indices[]",
        ("tools_list_%s(cat_index, len, indices)"):format(lister))
end

local session = "MPI_T_pvar_session session, "
local bad_in_session = "tools_answer_in(session, MPI_T_ERR_INVALID_HANDLE)"
tool("pvar_get_num", "int *num_pvar", "tools_give_none(num_pvar)")
tool("pvar_get_index", "const char *name, int var_class, int *pvar_index", bad_name)
tool("pvar_get_info",
    "int pvar_index, " .. about .. "int *var_class, " .. typed .. "int *readonly, int *continuous, int *atomic",
    bad_index)
tool("pvar_session_create", "MPI_T_pvar_session *session", "tools_open_session(session)")
tool("pvar_session_free", "MPI_T_pvar_session *session", "tools_close_session(session)")
tool("pvar_handle_alloc", session .. "int pvar_index, void *obj_handle, MPI_T_pvar_handle *handle, int *count",
    "tools_answer_in(session, MPI_T_ERR_INVALID_INDEX)")
tool("pvar_handle_free", session .. "MPI_T_pvar_handle *handle", bad_in_session)
for _, verb in ipairs({ "start", "stop", "reset" }) do
    tool("pvar_" .. verb, session .. "MPI_T_pvar_handle handle", "tools_control(session, handle)")
end
for verb, buffer in pairs({ read = "void *buf", readreset = "void *buf", write = "const void *buf" }) do
    tool("pvar_" .. verb, session .. "MPI_T_pvar_handle handle, " .. buffer, bad_in_session)
end

tool("source_get_num", "int *num_sources", "tools_give_none(num_sources)")
tool("source_get_info", ([[int source_index, %s, %s, MPI_T_source_order *ordering, MPI_Count *ticks_per_second,
    MPI_Count *max_ticks, MPI_Info *info]]):format(name, description), bad_index)
tool("source_get_timestamp", "int source_index, MPI_Count *timestamp", bad_index)

tool("event_get_num", "int *num_events", "tools_give_none(num_events)")
tool("event_get_index", "const char *name, int *event_index", bad_name)
tool("event_get_info", "int event_index, " .. about .. [[MPI_Datatype array_of_datatypes[],
    MPI_Aint array_of_displacements[], int *num_elements, MPI_T_enum *enumtype, MPI_Info *info, ]] .. description
    .. ", int *bind", bad_index)
tool("event_handle_alloc",
    "int event_index, void *obj_handle, MPI_Info info, MPI_T_event_registration *event_registration", bad_index)
for verb, rest in pairs({
    handle_set_info = "MPI_Info info",
    handle_get_info = "MPI_Info *info_used",
    handle_free = "void *user_data, MPI_T_event_free_cb_function free_cb_function",
    register_callback = "MPI_T_cb_safety cb_safety, MPI_Info info, void *user_data, MPI_T_event_cb_function callback",
    callback_set_info = "MPI_T_cb_safety cb_safety, MPI_Info info",
    callback_get_info = "MPI_T_cb_safety cb_safety, MPI_Info *info_used",
    set_dropped_handler = "MPI_T_event_dropped_cb_function dropped_cb_function",
}) do
    tool("event_" .. verb, "MPI_T_event_registration event_registration, " .. rest, bad_handle)
end
for verb, rest in pairs({
    read = "int element_index, void *buffer",
    copy = "void *buffer",
    get_timestamp = "MPI_Count *event_timestamp",
    get_source = "int *source_index",
}) do
    tool("event_" .. verb, "MPI_T_event_instance event_instance, " .. rest, bad_handle)
end

return chapter
