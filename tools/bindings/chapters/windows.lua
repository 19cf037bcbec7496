-- One-sided communication.

local chapter = require("chapter").new({
    "smpi/api/communicators.h", "smpi/api/groups.h", "smpi/api/point_to_point.h",
    "smpi/api/window_calls.h", "smpi/api/windows.h",
})
local define, query, local_call, poll = chapter.define, chapter.query, chapter.local_call, chapter.poll
local kinds, families = chapter.kinds, require("families")

local function at_least(lowest, error)
    return ('check_range(&call, "$", $, %d, INT64_MAX, %s)'):format(lowest, error)
end
kinds.size = { c = "MPI_Aint $", check = at_least(0, "MPI_ERR_SIZE") }
kinds.unit = { c = "int $", large = "MPI_Aint $", check = at_least(1, "MPI_ERR_DISP") }
kinds.size_result = { c = "MPI_Aint *$", type = "int64_t", check = kinds.int_result.check, store = "*$ = args.$;" }
kinds.unit_result = setmetatable({ large = "MPI_Aint *$" }, { __index = kinds.count_result })
for name, modes in pairs({
    fence = "MPI_MODE_NOSTORE | MPI_MODE_NOPUT | MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED",
    post = "MPI_MODE_NOCHECK | MPI_MODE_NOSTORE | MPI_MODE_NOPUT",
    access = "MPI_MODE_NOCHECK",
}) do
    kinds[name .. "_modes"] = { c = "int $", check = ('check_assertion(&call, "$", $, %s)'):format(modes) }
end
-- With MPI_NO_OP the origin's arguments may be anything.
chapter.conditions.sends = "op != MPI_NO_OP"

-- Windows

local function maker(name, flavor, parameters, shape, base_out)
    define("Win_" .. name, parameters .. "; new_win win", {
        does = ("call_create_window(&call, (struct window_shape){MPI_WIN_FLAVOR_%s, %s}, $info, %s, &$win)"):format(
            flavor, shape, base_out),
    })
end
local sized = "size size; unit disp_unit; info info; intracomm comm"
maker("create", "CREATE", "{void *base}; " .. sized, "base, size, disp_unit", "NULL")
maker("allocate", "ALLOCATE", sized .. "; {void *baseptr}!", "NULL, size, disp_unit", "baseptr")
maker("allocate_shared", "SHARED", sized .. "; {void *baseptr}!", "NULL, size, disp_unit", "baseptr")
maker("create_dynamic", "DYNAMIC", "info info; intracomm comm", "MPI_BOTTOM, 0, 1", "NULL")
define("Win_free", "freed_win win", { does = "call_free_window(&call, $win)" })

local_call("Win_attach", "win win; {void *base}; size size", { does = "call_attach(&call, $win, base, size)" })
define("Win_detach", "win win; {const void *base}", { does = "call_detach(&call, $win, base)" })
query("Win_shared_query", "win win; target rank; size_result size; unit_result disp_unit; {void *baseptr}!", {
    does = "call_query_shared(&call, $win, rank, &$size, &$disp_unit, baseptr)",
})
local_call("Win_get_group", "win win; new_group group", { sets = "$group = group_ref($win->window->comm->group)" })
local_call("Win_set_info", "win win; info info", { sets = "keep_window_hints($win, $info)" })
local_call("Win_get_info", "win win; new_info info_used", { sets = "$info_used = window_hints($win)" })
local_call("Win_set_name", "win win; {const char *win_name}!", { sets = "endpoint_set_name($win->endpoint, win_name)" })
query("Win_get_name", "win win; {char *win_name}!; int_result resultlen", {
    sets = "$resultlen = copy_name(win_name, MPI_MAX_OBJECT_NAME, endpoint_name($win->endpoint))",
})
families.attributes(chapter, "Win", "win win")
families.errhandlers(chapter, "Win", "win win", "$win->endpoint->errhandler")

-- Epochs. A rank may spin on those of passive targets, and on accesses to its own memory.

define("Win_fence", "fence_modes assert; win win", { does = "call_fence(&call, $win, assert)" })
define("Win_post", "group group; post_modes assert; win win", { does = "call_expose(&call, $win, $group, assert)" })
define("Win_start", "group group; access_modes assert; win win", {
    does = "call_start_epoch(&call, $win, $group, assert)",
})
define("Win_complete", "win win", { does = "call_complete_epoch(&call, $win)" })
define("Win_wait", "win win", { does = "check_exposed(&call, $win)", sets = "window_wait($win)" })
poll("Win_test", "win win; int_result flag",
    { does = "check_exposed(&call, $win)", sets = "$flag = window_test($win)" })

poll("Win_lock", "int lock_type; target rank; access_modes assert; win win", {
    does = "call_lock(&call, $win, lock_type, rank, assert)",
})
poll("Win_unlock", "target rank; win win", { does = "call_unlock(&call, $win, rank)" })
poll("Win_lock_all", "access_modes assert; win win", { does = "call_lock_all(&call, $win, assert)" })
poll("Win_unlock_all", "win win", { does = "call_unlock_all(&call, $win)" })
for name, completion in pairs({ Win_flush = "COMPLETION_REMOTE", Win_flush_local = "COMPLETION_LOCAL" }) do
    poll(name, "target rank; win win", { does = ("call_flush(&call, $win, rank, %s)"):format(completion) })
    poll(name .. "_all", "win win", { does = ("call_flush_all(&call, $win, %s)"):format(completion) })
end
poll("Win_sync", "win win", { sets = "window_sync($win, __builtin_return_address(0))" })

-- Accesses, each also with a request

local function buffer(kind, role, condition)
    return (("KIND ROLE_addr(ROLE_count ROLE_datatype)IF; count ROLE_countIF; datatype ROLE_datatypeIF; ")
        :gsub("%u+", { KIND = kind, ROLE = role, IF = condition and " if " .. condition or "" }))
end
local place = "target target_rank; {MPI_Aint target_disp}; "
local target = place .. "count target_count; datatype target_datatype; "

local function access(name, parameters, fields)
    local work = ([[call_access(&call, $win, target_rank, target_disp,
        &(struct access){%s, .target = {.count = target_count, .type = $target_datatype}}, %%s)]]):format(fields)
    poll(name, parameters .. "win win", { does = work:format("NULL") })
    poll("R" .. name:lower(), parameters .. "win win; new_request request", { does = work:format("&$request") })
end
access("Put", buffer("const_buffer", "origin") .. target, ".data = $origin_addr")
access("Get", buffer("buffer", "origin") .. target, ".result = $origin_addr")
access("Accumulate", buffer("const_buffer", "origin") .. target .. "op op; ", ".data = $origin_addr, .op = $op")
access("Get_accumulate", buffer("const_buffer", "origin", "sends") .. buffer("buffer", "result") .. target .. "op op; ",
    ".data = $origin_addr, .result = $result_addr, .op = $op")

for name, qualifier in pairs({ element = "", const_element = "const " }) do
    kinds[name] = {
        c = qualifier .. "void *$", type = "struct span", stage = 3,
        check = 'check_buffer(&call, "$", $, 1, args.datatype, &args.$)',
    }
end
local function atomic(name, given, last, fields)
    poll(name, given .. "; element result_addr; datatype datatype; " .. place .. last, {
        does = ([[call_atomic(&call, $win, target_rank, target_disp,
            &(struct access){.data = $origin_addr, .result = $result_addr, %s})]]):format(fields),
    })
end
atomic("Fetch_and_op", "const_element origin_addr if sends", "op op; win win", ".op = $op")
atomic("Compare_and_swap", "const_element origin_addr; const_element compare_addr", "win win",
    ".expected = &$compare_addr")

return chapter
