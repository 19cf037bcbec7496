-- Requests and statuses.

local chapter = require("chapter").new({
    "smpi/api/completion.h", "smpi/api/generalised.h", "smpi/api/point_to_point.h",
})
local define, query, local_call, with = chapter.define, chapter.query, chapter.local_call, chapter.with

chapter.kinds.request_count = { c = "int $", check = chapter.kinds.count.check }
-- These look for a few among many.
for name, polls_each in pairs({ any_requests = false, polled_requests = true }) do
    chapter.kinds[name] = setmetatable({
        check = ('check_long_requests(&call, "$", $, $1, %s, &args.$)'):format(polls_each),
    }, { __index = chapter.kinds.requests })
end
local function many(kind)
    return "request_count count; " .. kind .. " array_of_requests(count); "
end
local one, list = "one_request request; ", many("requests")
local some = "request_count incount; polled_requests array_of_requests(incount); int_result outcount; "
    .. "{int array_of_indices[]}; {MPI_Status *array_of_statuses}"

define("Start", "one_request request", { does = 'call_start(&call, "request", &$request)' })
define("Startall", "request_count count; requests array_of_requests(count)", {
    does = 'call_start(&call, "array_of_requests", &$array_of_requests)',
})
define("Wait", one .. "status status", { does = "call_wait_any(&call, &$request, &(int64_t){0}, &$status)" })
define("Waitany", many("any_requests") .. "int_result indx; status status", {
    does = "call_wait_any(&call, &$array_of_requests, &$indx, &$status)", stores_on_error = true,
})
define("Waitall", list .. "{MPI_Status *array_of_statuses}", {
    does = "call_wait_all(&call, &$array_of_requests, array_of_statuses)",
})
define("Waitsome", some, {
    does = "call_complete_some(&call, &$array_of_requests, BLOCKING, &$outcount, array_of_indices, array_of_statuses)",
    stores_on_error = true,
})
local test = with({ timing = "polls", stores_on_error = true })
test("Test", one .. "int_result flag; status status", {
    does = "call_test_any(&call, &$request, &(int64_t){0}, &$flag, &$status)",
})
test("Testany", many("any_requests") .. "int_result indx; int_result flag; status status", {
    does = "call_test_any(&call, &$array_of_requests, &$indx, &$flag, &$status)",
})
test("Testall", many("polled_requests") .. "int_result flag; {MPI_Status *array_of_statuses}", {
    does = "call_test_all(&call, &$array_of_requests, &$flag, array_of_statuses)",
})
test("Testsome", some, {
    does = [[call_complete_some(&call, &$array_of_requests, NONBLOCKING, &$outcount, array_of_indices,
        array_of_statuses)]],
})
test("Request_get_status", "{MPI_Request request}; int_result flag; status status", {
    does = "call_peek(&call, request, &$flag, &$status)",
})
local_call("Request_free", "request_pointer request", {
    does = "call_free_request(&call, $request, *request)", sets = "*request = MPI_REQUEST_NULL",
})
define("Cancel", "request_pointer request", { does = "call_cancel(&call, $request)" })
query("Test_cancelled", "given_status status; int_result flag", { sets = "$flag = $status.is_cancelled" })
query("Get_count", "given_status status; datatype datatype; count_result count", {
    sets = "$count = status_count(&$status, $datatype)",
})
for name, result in pairs({ Get_elements = "count_result", Get_elements_x = "large_result" }) do
    query(name, "given_status status; datatype datatype; " .. result .. " count", {
        sets = "$count = status_elements(&$status, $datatype)",
    })
end

chapter.kinds.changed_status = {
    c = "MPI_Status *$", type = "struct status", check = chapter.kinds.given_status.check,
    store = "status_store(&args.$, $);",
}
query("Status_set_cancelled", "changed_status status; int flag", { sets = "$status.is_cancelled = flag != 0" })
for name, width in pairs({ Status_set_elements = "int", Status_set_elements_x = "MPI_Count" }) do
    chapter.kinds["count_as_" .. width] = { c = width .. " $", check = chapter.kinds.count.check }
    query(name, "changed_status status; datatype datatype; count_as_" .. width .. " count", {
        does = "call_set_elements(&call, &$status, $datatype, count)",
    })
end

local callbacks = [[{MPI_Grequest_query_function *query_fn}!; {MPI_Grequest_free_function *free_fn}!;
    {MPI_Grequest_cancel_function *cancel_fn}!; ]]
local drivers = "{MPIX_Grequest_poll_function *poll_fn}; {MPIX_Grequest_wait_function *wait_fn}; "
local started = "{void *extra_state}; new_request request"
local standard, all = "query_fn, free_fn, cancel_fn", "query_fn, free_fn, cancel_fn, poll_fn, wait_fn"
local start = "$request = call_start_generalised(&call, &(struct request_callbacks){%s}, extra_state)"
local extension = with({ timing = "local", prefix = "MPIX_" })
local_call("Grequest_start", callbacks .. started, {
    sets = start:format(standard), in_fortran = { { sets = start:format(standard .. ", .in_fortran = true") } },
})
local_call("Grequest_complete", "request request", { does = "call_complete_generalised(&call, $request, request)" })
extension("Grequest_start", callbacks .. drivers .. started, { sets = start:format(all) })
extension("Grequest_class_create", callbacks .. drivers .. "{MPIX_Grequest_class *greq_class}!", {
    sets = "*greq_class = call_make_request_class(&call, (struct request_callbacks){" .. all .. "})",
})
extension("Grequest_class_allocate", "{MPIX_Grequest_class greq_class}; " .. started, {
    does = "call_start_of_class(&call, greq_class, extra_state, &$request)",
})

return chapter
