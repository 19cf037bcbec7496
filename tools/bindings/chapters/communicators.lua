-- Communicators.

local chapter = require("chapter").new({
    "smpi/api/comm_hints.h", "smpi/api/groups.h", "smpi/api/infos.h", "smpi/api/point_to_point.h",
})
local define, query, local_call = chapter.define, chapter.query, chapter.local_call

query("Comm_rank", "comm comm; int_result rank", { sets = "$rank = $comm->rank" })
query("Comm_size", "comm comm; int_result size", { sets = "$size = $comm->comm->size" })
query("Comm_test_inter", "comm comm; int_result flag", { sets = "$flag = $comm->comm->remote != NULL" })
local_call("Comm_group", "comm comm; new_group group", { sets = "$group = group_ref($comm->comm->group)" })
local_call("Comm_compare", "comm comm1; comm comm2; int_result result", {
    sets = "$result = compare_comms(&call, $comm1, $comm2)",
})
define("Comm_dup", "comm comm; duplicate_comm newcomm", { sets = "$newcomm = comm_dup($comm)" })
define("Comm_dup_with_info", "comm comm; info info; duplicate_comm newcomm", {
    sets = "endpoint_keep_hints($newcomm = comm_dup($comm), $info)",
})
define("Comm_idup", "comm comm; duplicate_comm newcomm; new_request request", {
    sets = "$newcomm = comm_dup_as($comm, &$request)",
})
define("Comm_idup_with_info", "comm comm; info info; duplicate_comm newcomm; new_request request", {
    sets = "endpoint_keep_hints($newcomm = comm_dup_as($comm, &$request), $info)",
})
define("Comm_split", "comm comm; int color; int key; new_comm newcomm", {
    does = "call_split(&call, color, key, &$newcomm)",
})
define("Comm_split_type", "comm comm; int split_type; int key; info info; new_comm newcomm", {
    does = "call_split_by_type(&call, split_type, key, $info, &$newcomm)",
})
define("Comm_create", "comm comm; group group; new_comm newcomm", {
    does = "call_create_comm(&call, $group, &$newcomm)",
})
-- The endpoint keeps its error handler, for the requests that are still pending.
local_call("Comm_free", "freed_comm comm", { sets = "comm_unref($comm->comm)" })
local_call("Comm_set_info", "comm comm; info info", { sets = "endpoint_keep_hints($comm, $info)" })
local_call("Comm_get_info", "comm comm; new_info info_used", { sets = "$info_used = info_of_endpoint($comm)" })
local_call("Comm_set_name", "comm comm; {const char *comm_name}!", { sets = "endpoint_set_name($comm, comm_name)" })
query("Comm_get_name", "comm comm; {char *comm_name}!; int_result resultlen", {
    sets = "$resultlen = copy_name(comm_name, MPI_MAX_OBJECT_NAME, endpoint_name($comm))",
})

return chapter
