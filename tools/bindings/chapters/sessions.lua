-- Sessions, and the communicators that are made from groups alone.

local chapter = require("chapter").new({
    "smpi/api/comm_hints.h", "smpi/api/groups.h", "smpi/api/infos.h", "smpi/api/intercomms.h", "smpi/api/sessions.h",
})
local kinds = chapter.kinds
local local_call = chapter.with({ timing = "local", anytime = true })
local define = chapter.with({ anytime = true })

kinds.session = {
    c = "MPI_Session $", type = "struct session *", stage = 0, check = 'check_session(&call, "$", $, &args.$)',
}
kinds.new_session = {
    c = "MPI_Session *$", type = "struct session *", check = 'check_pointer(&call, "$", $)',
    store = "*$ = session_handle(&call, args.$);",
}
kinds.freed_session = {
    c = "MPI_Session *$", type = "struct session *",
    check = 'check_pointer(&call, "$", $) && check_session(&call, "$", *$, &args.$)',
    store = "*$ = handle_drop(&call, *$, MPI_SESSION_NULL);",
}
kinds.process_set = {
    c = "const char *$",
    type = "struct group *",
    check = 'check_process_set(&call, "$", $, &args.$)',
}
-- The handler of the object that a call makes also gets the errors of that call.
kinds.first_errhandler = {
    c = "MPI_Errhandler $", type = "struct error_scope", stage = 0,
    check = 'check_first_errhandler(&call, "$", $, $1, &args.$)',
}
kinds.string_tag = { c = "const char *$", check = 'check_string_tag(&call, "$", $)' }

define("Session_init", "info info; first_errhandler errhandler(MPI_SESSION_NULL); new_session session", {
    does = "call_begin_session(&call, $info, $errhandler.errhandler, &$session)",
})
define("Session_finalize", "freed_session session", { sets = "call_end_session(&call, $session)" })
require("families").errhandlers(chapter, "Session", "session session", "$session->scope.errhandler")
local_call("Session_get_info", "session session; new_info info_used", {
    sets = "$info_used = info_of_session($session)",
})
local_call("Session_get_num_psets", "session session; info info; int_result npset_names", {
    sets = "$npset_names = PROCESS_SETS",
})
local_call("Session_get_nth_pset", "session session; info info; int n; {int *pset_len}!; {char *pset_name}", {
    does = "call_name_process_set(&call, n, pset_len, pset_name)",
})
local_call("Session_get_pset_info", "session session; process_set pset_name; new_info info", {
    sets = "$info = info_of_process_set($pset_name)",
})
local_call("Group_from_session_pset", "session session; process_set pset_name; new_group newgroup", {
    sets = "$newgroup = group_ref($pset_name)",
})

local made = "string_tag stringtag; info info; first_errhandler errhandler(MPI_COMM_NULL); new_comm "
chapter.define("Comm_create_from_group", "group group; " .. made .. "newcomm", {
    does = "call_assemble(&call, $group, &$newcomm)", sets = "endpoint_keep_hints($newcomm, $info)",
})
chapter.define("Intercomm_create_from_groups", "group local_group; int local_leader; {MPI_Group remote_group}; "
    .. "int remote_leader; " .. made .. "newintercomm", {
    does = "call_connect_bare_groups(&call, $local_group, local_leader, remote_group, remote_leader, &$newintercomm)",
    sets = "endpoint_keep_hints($newintercomm, $info)",
})

return chapter
