-- Requests and statuses.

local chapter = require("chapter").new({ "smpi/api/completion.h", "smpi/api/datatypes.h" })
local define, query, local_call, with = chapter.define, chapter.query, chapter.local_call, chapter.with

local one, list = "one_request request; ", "length count; requests array_of_requests(count); "
local some = "length incount; requests array_of_requests(incount); int_result outcount; "
    .. "{int array_of_indices[]}; {MPI_Status *array_of_statuses}"

define("Start", "one_request request", { does = "call_start(&call, &$request)" })
define("Startall", "length count; requests array_of_requests(count)", {
    does = "call_start(&call, &$array_of_requests)",
})
define("Wait", one .. "status status", { does = "call_wait_any(&call, &$request, &(int64_t){0}, &$status)" })
define("Waitany", list .. "int_result indx; status status", {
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
test("Testany", list .. "int_result indx; int_result flag; status status", {
    does = "call_test_any(&call, &$array_of_requests, &$indx, &$flag, &$status)",
})
test("Testall", list .. "int_result flag; {MPI_Status *array_of_statuses}", {
    does = "call_test_all(&call, &$array_of_requests, &$flag, array_of_statuses)",
})
test("Testsome", some, {
    does = [[call_complete_some(&call, &$array_of_requests, NONBLOCKING, &$outcount, array_of_indices,
        array_of_statuses)]],
})
test("Request_get_status", "{MPI_Request request}; int_result flag; status status", {
    does = "call_peek(&call, request, &$flag, &$status)",
})
local_call("Request_free", "freed_request request", { sets = "request_free($request)" })
define("Cancel", "request_pointer request", { sets = "request_cancel($request)" })
query("Test_cancelled", "given_status status; int_result flag", { sets = "$flag = $status.is_cancelled" })
query("Get_count", "given_status status; datatype datatype; count_result count", {
    sets = "$count = status_count(&$status, $datatype)",
})
for name, result in pairs({ Get_elements = "count_result", Get_elements_x = "large_result" }) do
    query(name, "given_status status; datatype datatype; " .. result .. " count", {
        sets = "$count = status_elements(&$status, $datatype)",
    })
end

return chapter
