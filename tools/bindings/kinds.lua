-- The kinds of parameter. Each says once how it is declared, checked, translated and stored.
--
-- In the texts, $ is the parameter's name and $1, $2... are what its parentheses list.
--   c, large  its C declaration, and that of the large-count form if it differs
--   type      the type of its translation, args.$; a kind without one is passed on as it is
--   check     a condition that fills args.$, or else sets the call's error
--   stage     lower stages are checked first (1 by default)
--   store     run after a call that succeeded; `always` after one that failed too

local kinds = {}

local function check(name, ...)
    return ('check_%s(&call, "$", %s)'):format(name, table.concat({ ... }, ", "))
end

local not_null = check("pointer", "$")

-- Objects, in three roles: given, made, and freed.
local objects = {
    comm = { "MPI_Comm", "struct endpoint *" },
    datatype = { "MPI_Datatype", "const struct datatype *" },
    errhandler = { "MPI_Errhandler", "struct errhandler *" },
    group = { "MPI_Group", "struct group *" },
    info = { "MPI_Info", "struct info *" },
    message = { "MPI_Message", "struct message *" },
    op = { "MPI_Op", "const struct op *" },
    request = { "MPI_Request", "struct request *" },
    win = { "MPI_Win", "struct member *" },
}
for name, object in pairs(objects) do
    local handle, type = object[1], object[2]
    local null = ("MPI_%s_NULL"):format(name:upper())
    local stage = (name == "comm" or name == "win") and 0 or nil -- its error handler gets any later failure
    kinds[name] = { c = handle .. " $", type = type, check = check(name, "$", "&args.$"), stage = stage }
    kinds[name .. "_pointer"] = {
        c = handle .. " *$", type = type, stage = stage,
        check = not_null .. " && " .. check(name, "*$", "&args.$"),
    }
    kinds["new_" .. name] = {
        c = handle .. " *$", type = type, check = not_null,
        store = ("*$ = %s_handle(&call, args.$);"):format(name),
    }
    kinds["freed_" .. name] = {
        c = handle .. " *$", type = type, stage = stage,
        check = kinds[name .. "_pointer"].check .. " && " .. check("freeable", "*$"),
        store = ("*$ = handle_drop(&call, *$, %s);"):format(null),
    }
end
for name, more in pairs({
    intercomm = check("sides", "args.$", "true"), intracomm = check("sides", "args.$", "false"),
    comm_with_topology = check("topology", "args.$", "$1"),
}) do
    kinds[name] = setmetatable({ check = kinds.comm.check .. " && " .. more }, { __index = kinds.comm })
end
-- A constructor that fails gives MPI_COMM_NULL.
kinds.new_comm.check = not_null .. " && (*$ = MPI_COMM_NULL)"
-- MPI_INFO_NULL is allowed wherever an info object gives hints.
kinds.info_object = kinds.info
kinds.info = { c = kinds.info.c, type = kinds.info.type, check = check("hints", "$", "&args.$") }
-- A duplicate inherits the attributes of `comm` or `oldtype`.
for name, with in pairs({ comm = { "comm", "PMPI_Comm_free" }, datatype = { "oldtype", "PMPI_Type_free" } }) do
    local new = kinds["new_" .. name]
    kinds["duplicate_" .. name] = {
        c = new.c, type = new.type, check = new.check,
        store = ("%s, inherit_attributes(&call, %s, $, %s);"):format(new.store:sub(1, -2), with[1], with[2]),
    }
end
kinds.freed_comm.check = kinds.freed_comm.check .. " && delete_attributes(&call, *$)"
kinds.probed_message = {
    c = kinds.new_message.c, type = kinds.new_message.type, check = not_null,
    store = "*$ = $1 ? message_handle(&call, args.$) : MPI_MESSAGE_NULL;",
}
-- A matched receive uses up its message even when that is too long.
kinds.freed_message.always, kinds.freed_message.store = kinds.freed_message.store, nil

-- Numbers
kinds.int = { c = "int $" }
kinds.address = { c = "MPI_Aint $", large = "MPI_Count $" }
kinds.stride = { c = "int $", large = "MPI_Count $" }
kinds.count = { c = "int $", large = "MPI_Count $", check = check("count", "$") }
kinds.length = { c = "int $", check = check("range", "$", "0", "INT_MAX", "MPI_ERR_ARG") }
kinds.target = { c = "int $", check = check("peer", "$", "MPI_PROC_NULL") }
kinds.source = { c = "int $", check = check("peer", "$", "MPI_ANY_SOURCE") }
kinds.send_tag = { c = "int $", check = check("range", "$", "0", "TAG_UPPER_BOUND", "MPI_ERR_TAG") }
kinds.receive_tag = {
    c = "int $", check = check("range", "$", "MPI_ANY_TAG", "TAG_UPPER_BOUND", "MPI_ERR_TAG"),
}
kinds.reduction = {
    c = "MPI_Op $", type = "const struct op *", stage = 2,
    check = check("op", "$", "&args.$") .. " && " .. check("reducible", "args.$", "$1"),
}

-- Results
local function result(c_type, large_type)
    local function store(type)
        return type == "int" and "*$ = int_or_undefined(args.$);" or "*$ = args.$;"
    end
    return {
        c = c_type .. " *$", large = large_type and large_type .. " *$", type = "int64_t",
        check = not_null, store = store(c_type), large_store = large_type and store(large_type),
    }
end
kinds.int_result = result("int")
kinds.count_result = result("int", "MPI_Count")
kinds.address_result = result("MPI_Aint", "MPI_Count")
kinds.large_result = result("MPI_Count")
kinds.position = result("int", "MPI_Count")
kinds.position.check = not_null .. " && " .. check("count", "args.$ = *$")
kinds.status = {
    c = "MPI_Status *$", type = "struct status", check = not_null, always = "status_store(&args.$, $);",
}
kinds.given_status = {
    c = "const MPI_Status *$", type = "struct status", check = check("status", "$", "&args.$"),
}

-- Arrays are copied, in one width: the program's own may be swapped out while the call runs.
local function integers(c_type, large_type, lowest)
    return {
        c = "const " .. c_type .. " $[]", large = large_type and "const " .. large_type .. " $[]",
        type = "const int64_t *", stage = 2,
        check = check("integers", "$", "sizeof *$", "$1", lowest, "&args.$"),
    }
end
kinds.counts = integers("int", "MPI_Count", "0")
kinds.displacements = integers("int", "MPI_Aint", "INT64_MIN")
kinds.offsets = integers("int", "MPI_Count", "INT64_MIN")
kinds.addresses = integers("MPI_Aint", "MPI_Count", "INT64_MIN")
kinds.ranks = integers("int", nil, "INT64_MIN")
kinds.datatypes = {
    c = "const MPI_Datatype $[]", type = "const struct datatype **", stage = 2,
    check = check("datatypes", "$", "$1", "&args.$"),
}
kinds.requests = {
    c = "MPI_Request $[]", type = "struct request_list", stage = 2,
    check = check("requests", "$", "$1", "&args.$"),
}
kinds.one_request = {
    c = "MPI_Request *$", type = "struct request_list", check = check("requests", "$", "1", "&args.$"),
}

-- Buffers, each also as const_*. A vector is a collective's one block; a row has one for each peer.
for name, buffer in pairs({
    buffer = { "struct span", "$1", "$2" },
    vector = { "struct blocks", "$1", "$2" },
    row = { "struct blocks", "$1", "$2", "$3" },
    blocks = { "struct blocks", "$1", "$2", "$3", "$4" },
    typed_blocks = { "struct blocks", "$1", "$2", "$3", "$4" },
}) do
    local condition = check(name, "$", table.concat(buffer, ", ", 2), "&args.$")
    kinds[name] = { c = "void *$", type = buffer[1], check = condition, stage = 3 }
    kinds["const_" .. name] = { c = "const void *$", type = buffer[1], check = condition, stage = 3 }
end

return kinds
