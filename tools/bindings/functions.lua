-- Every MPI function, once. generate.lua makes the header and the entry points from this table.
--
-- A parameter is "kind name(what it depends on) if condition": see kinds.lua and `conditions`.
-- "{C declaration}" is passed on unchecked, and "{...}!" must not be null.
--   does    an expression that does the work and yields an error class; `sets` is a statement that
--           cannot fail. $name is a parameter's translation, and $size its communicator's size
--   timing  "communicates" (the default): the rank first catches up with its computation
--           "local": takes no simulated time
--           "polls": a test or a probe, which sees to its own cost
--           "query": so short that the measurement of computation goes on
--   anytime may be called before MPI_Init and after MPI_Finalize
--   value   the C type that `does` yields instead of an error class
--   aliases older names

local conditions = {
    at_root = "args.comm->rank == root",
    sending = "sendbuf != MPI_IN_PLACE",
    sending_to_root = "sendbuf != MPI_IN_PLACE || args.comm->rank != root",
    receiving_from_root = "recvbuf != MPI_IN_PLACE || args.comm->rank != root",
    exscan_uses_it = "sendbuf == MPI_IN_PLACE || args.comm->rank != 0",
}

local functions = {}

local function define(name, parameters, entry)
    entry.name, entry.parameters = name, parameters
    functions[#functions + 1] = entry
end

local function with(defaults)
    return function(name, parameters, entry)
        for key, value in pairs(defaults) do
            entry[key] = value
        end
        define(name, parameters, entry)
    end
end

local query, local_call, poll = with({ timing = "query" }), with({ timing = "local" }), with({ timing = "polls" })
local anytime = with({ timing = "query", anytime = true })

-- The environment

define("Init", "{int *argc}; {char ***argv}", { does = "call_init(&call, MPI_THREAD_SINGLE)", anytime = true })
define("Init_thread", "{int *argc}; {char ***argv}; int required; int_result provided", {
    does = "call_init(&call, required)", sets = "$provided = call.rank->thread_level", anytime = true,
})
define("Finalize", "", { does = "call_finalize(&call)" })
local_call("Abort", "{MPI_Comm comm}; int errorcode", { sets = "call_abort(&call, errorcode)", anytime = true })
anytime("Initialized", "int_result flag", { sets = "$flag = call.rank->stage > RANK_BEFORE_INIT" })
anytime("Finalized", "int_result flag", { sets = "$flag = call.rank->stage > RANK_ACTIVE" })
query("Query_thread", "int_result provided", { sets = "$provided = call.rank->thread_level" })
query("Is_thread_main", "int_result flag", { sets = "$flag = process_on_main_thread" })
anytime("Get_version", "int_result version; int_result subversion", {
    sets = "$version = MPI_VERSION, $subversion = MPI_SUBVERSION",
})
anytime("Get_library_version", "{char *version}!; int_result resultlen", {
    sets = "$resultlen = copy_name(version, MPI_MAX_LIBRARY_VERSION_STRING, MAQUETTE_VERSION_TEXT)",
})
local_call("Get_processor_name", "{char *name}!; int_result resultlen", {
    sets = "$resultlen = copy_host_name(call.rank, name)",
})
define("Wtime", "", { value = "double", does = "call_wtime()" })
define("Wtick", "", { value = "double", does = "call_wtick()" })
define("Pcontrol", "{int level}; {...}", { value = "int", does = "MPI_SUCCESS" })
query("Alloc_mem", "{MPI_Aint size}; info info; {void *baseptr}!", { does = "call_allocate(&call, size, baseptr)" })
query("Free_mem", "{void *base}", { sets = "free(base)" })

-- Errors

anytime("Error_class", "int errorcode; int_result errorclass", {
    does = "check_error_code(&call, errorcode)", sets = "$errorclass = errorcode",
})
anytime("Error_string", "int errorcode; {char *string}!; int_result resultlen", {
    does = "check_error_code(&call, errorcode)",
    sets = "$resultlen = copy_name(string, MPI_MAX_ERROR_STRING, error_description(errorcode))",
})
local_call("Comm_create_errhandler", "{MPI_Comm_errhandler_function *function}!; new_errhandler errhandler", {
    sets = "$errhandler = errhandler_create(function)", aliases = { "Errhandler_create" },
})
local_call("Comm_set_errhandler", "comm comm; errhandler errhandler", {
    sets = "errhandler_attach($comm, $errhandler)", aliases = { "Errhandler_set" },
})
local_call("Comm_get_errhandler", "comm comm; new_errhandler errhandler", {
    sets = "$errhandler = errhandler_of($comm)", aliases = { "Errhandler_get" },
})
local_call("Errhandler_free", "errhandler_pointer errhandler", {
    sets = "errhandler_unref($errhandler), *errhandler = MPI_ERRHANDLER_NULL",
})
query("Comm_call_errhandler", "comm comm; int errorcode", { sets = "call_raise(&call, errorcode)" })

-- Point to point

local sent = "const_buffer buf(count datatype); count count; datatype datatype; target dest; send_tag tag; comm comm"
local received = "buffer buf(count datatype); count count; datatype datatype; "
local envelope = "source source; receive_tag tag; comm comm"

for letter, kind in pairs({ [""] = "STANDARD", s = "SYNCHRONOUS", b = "BUFFERED", r = "STANDARD" }) do
    local name = (letter .. "send"):gsub("^.", string.upper)
    local arguments = ("&call, SEND_%s, &$buf, dest, tag"):format(kind)
    define(name, sent, { does = "call_send(" .. arguments .. ")" })
    define("I" .. name:lower(), sent .. "; new_request request", { does = "call_post(" .. arguments .. ", &$request)" })
    local_call(name .. "_init", sent .. "; new_request request", {
        sets = "$request = call_prepare(" .. arguments .. ")",
    })
end
define("Recv", received .. envelope .. "; status status", {
    sets = "$status = message_receive($comm, CHANNEL_PROGRAM, &$buf, source, tag), call_judge(&call, &$status)",
})
define("Irecv", received .. envelope .. "; new_request request", {
    does = "call_post(&call, REQUEST_RECEIVE, &$buf, source, tag, &$request)",
})
local_call("Recv_init", received .. envelope .. "; new_request request", {
    sets = "$request = call_prepare(&call, REQUEST_RECEIVE, &$buf, source, tag)",
})
define("Sendrecv", [[const_buffer sendbuf(sendcount sendtype); count sendcount; datatype sendtype; target dest;
        send_tag sendtag; buffer recvbuf(recvcount recvtype); count recvcount; datatype recvtype; source source;
        receive_tag recvtag; comm comm; status status]], {
    sets = [[$status = message_exchange($comm, CHANNEL_PROGRAM, &$sendbuf, dest, sendtag, &$recvbuf, source, recvtag),
        call_judge(&call, &$status)]],
})
define("Sendrecv_replace", received .. [[target dest; send_tag sendtag; source source; receive_tag recvtag;
        comm comm; status status]], {
    does = "call_replace(&call, &$buf, dest, sendtag, source, recvtag, &$status)",
})
local_call("Buffer_attach", "{void *buffer}; count size", { does = "call_attach_buffer(&call, buffer, size)" })
local_call("Buffer_detach", "{void *buffer_addr}!; count_result size", {
    sets = "$size = call_detach_buffer(&call, buffer_addr)",
})

define("Probe", envelope .. "; status status", { sets = "call_probe(&call, source, tag, BLOCKING, NULL, &$status)" })
poll("Iprobe", envelope .. "; int_result flag; status status", {
    sets = "$flag = call_probe(&call, source, tag, NONBLOCKING, NULL, &$status)",
})
define("Mprobe", envelope .. "; new_message message; status status", {
    sets = "call_probe(&call, source, tag, BLOCKING, &$message, &$status)",
})
poll("Improbe", envelope .. "; int_result flag; probed_message message(flag); status status", {
    sets = "$flag = call_probe(&call, source, tag, NONBLOCKING, &$message, &$status)",
})
define("Mrecv", received .. "freed_message message; status status", {
    does = "call_receive_matched(&call, &$buf, $message, &$status)",
})
define("Imrecv", received .. "freed_message message; new_request request", {
    sets = "$request = call_post_matched(&call, &$buf, $message)",
})

-- Requests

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

-- Datatypes and operations

local function constructor(name, parameters, layout)
    local_call("Type_" .. name, parameters .. "; new_datatype newtype", {
        does = ("call_make_type(&call, &(struct type_layout){%s}, &$newtype)"):format(layout),
    })
end
local old = "datatype oldtype"
local lengths = "count count; counts array_of_blocklengths(count); "

constructor("contiguous", "count count; " .. old, ".count = 1, .length = count, .type = $oldtype")
constructor("dup", old, ".count = 1, .length = 1, .type = $oldtype, .is_duplicate = true")
constructor("vector", "count count; count blocklength; stride stride; " .. old,
    ".count = count, .length = blocklength, .stride = stride, .type = $oldtype, .in_elements = true")
constructor("create_hvector", "count count; count blocklength; address stride; " .. old,
    ".count = count, .length = blocklength, .stride = stride, .type = $oldtype")
constructor("indexed", lengths .. "offsets array_of_displacements(count); " .. old,
    [[.count = count, .lengths = $array_of_blocklengths, .starts = $array_of_displacements, .type = $oldtype,
    .in_elements = true]])
constructor("create_hindexed", lengths .. "addresses array_of_displacements(count); " .. old,
    ".count = count, .lengths = $array_of_blocklengths, .starts = $array_of_displacements, .type = $oldtype")
constructor("create_indexed_block", "count count; count blocklength; offsets array_of_displacements(count); " .. old,
    ".count = count, .length = blocklength, .starts = $array_of_displacements, .type = $oldtype, .in_elements = true")
constructor("create_hindexed_block", "count count; count blocklength; addresses array_of_displacements(count); " .. old,
    ".count = count, .length = blocklength, .starts = $array_of_displacements, .type = $oldtype")
constructor("create_struct", lengths .. "addresses array_of_displacements(count); datatypes array_of_types(count)",
    ".count = count, .lengths = $array_of_blocklengths, .starts = $array_of_displacements, .types = $array_of_types")
constructor("create_resized", old .. "; address lb; address extent",
    ".count = 1, .length = 1, .type = $oldtype, .is_resized = true, .lb = lb, .extent = extent")
local_call("Type_commit", "datatype_pointer datatype", { sets = "type_commit($datatype)" })
local_call("Type_free", "freed_datatype datatype", { sets = "datatype_unref($datatype)" })
for suffix, result in pairs({ [""] = { "count_result", "address_result" }, _x = { "large_result", "large_result" } }) do
    query("Type_size" .. suffix, "datatype datatype; " .. result[1] .. " size", { sets = "$size = $datatype->size" })
    local bounds = ("datatype datatype; %s lb; %s extent"):format(result[2], result[2])
    query("Type_get_extent" .. suffix, bounds, { sets = "$lb = $datatype->lb, $extent = $datatype->extent" })
    query("Type_get_true_extent" .. suffix, bounds, {
        sets = "$lb = $datatype->true_lb, $extent = $datatype->true_ub - $datatype->true_lb",
    })
end
query("Get_address", "{const void *location}; {MPI_Aint *address}!", { sets = "*address = (MPI_Aint)location" })
define("Aint_add", "{MPI_Aint base}; {MPI_Aint disp}", { value = "MPI_Aint", does = "base + disp" })
define("Aint_diff", "{MPI_Aint addr1}; {MPI_Aint addr2}", { value = "MPI_Aint", does = "addr1 - addr2" })
local_call("Pack", [[const_buffer inbuf(incount datatype); count incount; datatype datatype; {void *outbuf};
        count outsize; position position; comm comm]], {
    does = "call_pack(&call, &$inbuf, outbuf, outsize, &$position)",
})
local_call("Unpack", [[{const void *inbuf}; count insize; position position; buffer outbuf(outcount datatype);
        count outcount; datatype datatype; comm comm]], {
    does = "call_unpack(&call, &$outbuf, inbuf, insize, &$position)",
})
query("Pack_size", "count incount; datatype datatype; comm comm; count_result size", {
    does = "call_packed_size(&call, incount, $datatype, &$size)",
})

local_call("Op_create", "{MPI_User_function *user_fn}!; int commute; new_op op", {
    sets = "$op = call_make_op(&call, (struct op){.commutes = commute, .function = user_fn})",
})
local_call("Op_create_c", "{MPI_User_function_c *user_fn}!; int commute; new_op op", {
    sets = "$op = call_make_op(&call, (struct op){.commutes = commute, .large_function = user_fn})",
})
local_call("Op_free", "freed_op op", { sets = "memory_free((void *)$op)" })
query("Op_commutative", "op op; int_result commute", { sets = "$commute = $op->commutes" })
local_call("Reduce_local", [[const_buffer inbuf(count datatype); buffer inoutbuf(count datatype); count count;
        datatype datatype; reduction op(datatype)]], { sets = "op_apply($op, &$inbuf, &$inoutbuf)" })

-- Groups

local two_groups = "group group1; group group2; "
query("Group_size", "group group; int_result size", { sets = "$size = $group->size" })
query("Group_rank", "group group; int_result rank", {
    sets = "$rank = rank_in_group($group, call.rank->process.index)",
})
local_call("Group_translate_ranks", "group group1; length n; ranks ranks1(n); group group2; {int ranks2[]}", {
    does = "call_translate_ranks(&call, $group1, n, $ranks1, $group2, ranks2)",
})
local_call("Group_compare", two_groups .. "int_result result", { sets = "$result = compare_groups($group1, $group2)" })
for _, name in ipairs({ "union", "intersection", "difference" }) do
    local_call("Group_" .. name, two_groups .. "new_group newgroup", {
        sets = ("$newgroup = call_combine_groups(&call, GROUP_%s, $group1, $group2)"):format(name:upper()),
    })
end
for name, keeps in pairs({ incl = "true", excl = "false" }) do
    local_call("Group_" .. name, "group group; length n; ranks ranks(n); new_group newgroup", {
        does = ("call_pick_ranks(&call, $group, n, $ranks, %s, &$newgroup)"):format(keeps),
    })
    local_call("Group_range_" .. name, "group group; length n; {int ranges[][3]}; new_group newgroup", {
        does = ("call_pick_ranges(&call, $group, n, ranges, %s, &$newgroup)"):format(keeps),
    })
end
local_call("Group_free", "freed_group group", { sets = "call_free_group($group)" })

-- Communicators

query("Comm_rank", "comm comm; int_result rank", { sets = "$rank = $comm->rank" })
query("Comm_size", "comm comm; int_result size", { sets = "$size = $comm->comm->size" })
query("Comm_test_inter", "comm comm; int_result flag", { sets = "$flag = false" })
local_call("Comm_group", "comm comm; new_group group", { sets = "$group = group_ref($comm->comm->group)" })
local_call("Comm_compare", "comm comm1; comm comm2; int_result result", {
    sets = "$result = compare_comms($comm1, $comm2)",
})
define("Comm_dup", "comm comm; new_comm newcomm", { sets = "$newcomm = comm_dup($comm)" })
define("Comm_split", "comm comm; int color; int key; new_comm newcomm", {
    does = "call_split(&call, color, key, &$newcomm)",
})
define("Comm_split_type", "comm comm; int split_type; int key; info info; new_comm newcomm", {
    does = "call_split_by_type(&call, split_type, key, &$newcomm)",
})
define("Comm_create", "comm comm; group group; new_comm newcomm", {
    does = "call_create_comm(&call, $group, &$newcomm)",
})
-- The endpoint keeps its error handler, for the requests that are still pending.
local_call("Comm_free", "freed_comm comm", { sets = "comm_unref($comm->comm)" })
local_call("Comm_set_name", "comm comm; {const char *comm_name}!", { sets = "endpoint_set_name($comm, comm_name)" })
query("Comm_get_name", "comm comm; {char *comm_name}!; int_result resultlen", {
    sets = "$resultlen = copy_name(comm_name, MPI_MAX_OBJECT_NAME, endpoint_name($comm))",
})
query("Comm_get_attr", "comm comm; int comm_keyval; {void *attribute_val}!; int_result flag", {
    does = "call_get_attribute(&call, comm_keyval, attribute_val, &$flag)", aliases = { "Attr_get" },
})

-- Collectives

local function only(condition, parameters)
    return (parameters:gsub(";", " if " .. condition .. ";"))
end

local function collective(name, parameters, fields)
    local rooted = parameters:find("root root") and ", .root = root" or ""
    local in_place = parameters:find("receiving_from_root") and "recvbuf" or parameters:find("sendbuf") and "sendbuf"
    define(name, parameters .. " comm comm", {
        does = ("call_collective(&call, COLL_%s, &(struct coll_args){%s%s%s})"):format(
            name:upper(), fields or ".send = $sendbuf, .receive = $recvbuf", rooted,
            in_place and (", .in_place = %s == MPI_IN_PLACE"):format(in_place) or ""),
    })
end

-- One side of a call, such as "const_row sendbuf(sendcount sendtype); count sendcount; datatype sendtype;".
local function side(direction, shape, displacements)
    local text = ({
        vector = "vector @buf(@count @type); count @count; datatype @type;",
        row = "row @buf(@count @type); count @count; datatype @type;",
        blocks = "blocks @buf(@counts # @type); counts @counts(size); displacements #(size); datatype @type;",
        typed_blocks = "typed_blocks @buf(@counts # @types); counts @counts(size); displacements #(size); "
            .. "datatypes @types(size);",
    })[shape]
    return (direction == "send" and "const_" or "") .. text:gsub("@", direction):gsub("#", displacements or "displs")
end

local root = " root root;"
collective("Barrier", "", ".send = blocks_repeating(span_phantom(0)), .receive = blocks_repeating(span_phantom(0))")
collective("Bcast", "vector buffer(count datatype); count count; datatype datatype;" .. root, ".receive = $buffer")
for suffix, shape in pairs({ [""] = "row", v = "blocks" }) do
    collective("Gather" .. suffix,
        only("sending_to_root", side("send", "vector")) .. only("at_root", side("recv", shape)) .. root)
    collective("Scatter" .. suffix,
        only("at_root", side("send", shape)) .. only("receiving_from_root", side("recv", "vector")) .. root)
    collective("Allgather" .. suffix, only("sending", side("send", "vector")) .. side("recv", shape))
end
for suffix, shape in pairs({ [""] = "row", v = "blocks", w = "typed_blocks" }) do
    collective("Alltoall" .. suffix, only("sending", side("send", shape, "sdispls")) .. side("recv", shape, "rdispls"))
end

local function reduction(name, sending, receiving, more)
    collective(name, ("const_vector sendbuf(count datatype) if %s; vector recvbuf(count datatype)%s; "):format(
        sending, receiving and " if " .. receiving or "") .. "count count; datatype datatype; reduction op(datatype);"
        .. (more or ""), ".send = $sendbuf, .receive = $recvbuf, .op = $op")
end
reduction("Reduce", "sending_to_root", "at_root", root)
reduction("Allreduce", "sending")
reduction("Scan", "sending")
reduction("Exscan", "sending", "exscan_uses_it")
for name, counts in pairs({
    Reduce_scatter = { "counts recvcounts(size)", "$recvcounts, 0" },
    Reduce_scatter_block = { "count recvcount", "NULL, recvcount" },
}) do
    define(name, "{const void *sendbuf}; {void *recvbuf}; " .. counts[1]
        .. "; datatype datatype; reduction op(datatype); comm comm", {
        does = "call_reduce_scatter(&call, sendbuf, recvbuf, " .. counts[2] .. ", $datatype, $op)",
    })
end

table.sort(functions, function(a, b) return a.name < b.name end)
return { functions = functions, conditions = conditions }
