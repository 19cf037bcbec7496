-- Datatypes and operations.

local chapter = require("chapter").new({
    "smpi/api/collectives.h", "smpi/api/datatypes.h", "smpi/api/decoding.h", "smpi/api/packing.h",
})
local define, query, local_call, kinds = chapter.define, chapter.query, chapter.local_call, chapter.kinds

local function variant(name, changes)
    local kind = {}
    for key, value in pairs(kinds[name]) do
        kind[key] = value
    end
    for key, value in pairs(changes) do
        kind[key] = value or nil
    end
    return kind
end
kinds.dimensions = { c = "int $", check = 'check_range(&call, "$", $, 1, INT_MAX, MPI_ERR_DIMS)' }
kinds.order = { c = "int $", check = 'check_range(&call, "$", $, MPI_ORDER_C, MPI_ORDER_FORTRAN, MPI_ERR_ARG)' }
kinds.block_length = variant("count", { check = 'check_range(&call, "$", $, 0, INT64_MAX, MPI_ERR_ARG)' })
kinds.block_lengths = variant("offsets", {
    check = kinds.offsets.check .. ' && check_block_lengths(&call, "$", args.$, $1)',
})
kinds.room = variant("count", { c = "MPI_Aint $" })
kinds.wide_position = variant("address_result", { check = kinds.position.check })
kinds.freed_datatype = variant("datatype_pointer", { store = "*$ = MPI_DATATYPE_NULL;" })
-- The names of MPI-1 have no large counts, and their arrays are not const.
kinds.old_count = variant("count", { large = false })
kinds.old_block_length = variant("block_length", { large = false })
kinds.old_address = variant("address", { large = false })
kinds.old_address_result = variant("address_result", { large = false, large_store = false })
for _, name in ipairs({ "block_lengths", "addresses", "datatypes" }) do
    kinds["old_" .. name] = variant(name, { c = kinds[name].c:gsub("^const ", ""), large = false })
end

-- A constructor's arguments, as struct type_argument has them.
local function arguments_of(parameters)
    local arguments = {}
    for kind, name, count in parameters:gmatch("([%w_]+) ([%w_]+)%(?(%w*)") do
        local format = count == "" and "{1, sizeof @, &(int64_t){@}}" or "{#, sizeof *@, $@}"
        if kind:find("datatype") then
            format = count == "" and "{1, .types = &$@}" or "{#, .types = $@}"
        end
        table.insert(arguments, (format:gsub("[@#]", { ["@"] = name, ["#"] = count })))
    end
    return ("(struct type_argument[]){%s}, %d"):format(table.concat(arguments, ", "), #arguments)
end

local function constructor(name, parameters, fields, maker)
    local combiner = name:gsub("^create_", ""):upper()
    local made = name == "dup" and "duplicate" or "new"
    local_call("Type_" .. name, ("%s; %s_datatype newtype"):format(parameters, made), {
        does = ("call_make_%s(&call, &(struct %s){%s}, &$newtype)")
            :format(maker or "type", maker or "type_layout", fields),
        sets = ("call_record_recipe(&call, $newtype, MPI_COMBINER_%s, %s)"):format(combiner, arguments_of(parameters)),
    })
end

local function constructor_since_mpi_1(name, parameters, fields)
    constructor("create_" .. name, parameters, fields)
    constructor(name, parameters:gsub("([%w_]+) ([%w_]+)", function(kind, parameter)
        return kinds["old_" .. kind] and ("old_%s %s"):format(kind, parameter)
    end), fields)
end

local old = "datatype oldtype"
local length = "count count; block_length blocklength; "
local lengths = "count count; block_lengths array_of_blocklengths(count); "
local listed = ".count = count, .lengths = $array_of_blocklengths, .starts = $array_of_displacements, "

constructor("contiguous", "count count; " .. old, ".count = 1, .length = count, .type = $oldtype")
constructor("dup", old, ".count = 1, .length = 1, .type = $oldtype, .is_duplicate = true")
constructor("vector", length .. "stride stride; " .. old,
    ".count = count, .length = blocklength, .stride = stride, .type = $oldtype, .in_elements = true")
constructor_since_mpi_1("hvector", length .. "address stride; " .. old,
    ".count = count, .length = blocklength, .stride = stride, .type = $oldtype")
constructor("indexed", lengths .. "offsets array_of_displacements(count); " .. old,
    listed .. ".type = $oldtype, .in_elements = true")
constructor_since_mpi_1("hindexed", lengths .. "addresses array_of_displacements(count); " .. old,
    listed .. ".type = $oldtype")
constructor("create_indexed_block", length .. "offsets array_of_displacements(count); " .. old,
    ".count = count, .length = blocklength, .starts = $array_of_displacements, .type = $oldtype, .in_elements = true")
constructor("create_hindexed_block", length .. "addresses array_of_displacements(count); " .. old,
    ".count = count, .length = blocklength, .starts = $array_of_displacements, .type = $oldtype")
constructor_since_mpi_1("struct", lengths .. "addresses array_of_displacements(count); datatypes array_of_types(count)",
    listed .. ".types = $array_of_types")
constructor("create_resized", old .. "; address lb; address extent",
    ".count = 1, .length = 1, .type = $oldtype, .is_resized = true, .lb = lb, .extent = extent")
constructor("create_subarray", [[dimensions ndims; offsets array_of_sizes(ndims); offsets array_of_subsizes(ndims);
        offsets array_of_starts(ndims); order order; ]] .. old,
    "ndims, order, $array_of_sizes, $array_of_subsizes, $array_of_starts, $oldtype", "subarray")
constructor("create_darray", [[length size; int rank; dimensions ndims; offsets array_of_gsizes(ndims);
        ranks array_of_distribs(ndims); ranks array_of_dargs(ndims); ranks array_of_psizes(ndims);
        order order; ]] .. old,
    "size, rank, ndims, order, $array_of_gsizes, $array_of_distribs, $array_of_dargs, $array_of_psizes, $oldtype",
    "darray")
for name, precision in pairs({ integer = "MPI_UNDEFINED", real = "p", complex = "p" }) do
    query("Type_create_f90_" .. name, (precision == "p" and "int p; " or "") .. "int r; {MPI_Datatype *newtype}!", {
        does = ("call_find_kind_type(&call, MPI_COMBINER_F90_%s, %s, r, newtype)"):format(name:upper(), precision),
    })
end
query("Type_match_size", "int typeclass; int size; {MPI_Datatype *datatype}!", {
    does = "call_match_size(&call, typeclass, size, datatype)",
})
local_call("Type_commit", "datatype_pointer datatype", { sets = "type_commit($datatype)" })
local_call("Type_free", "freed_datatype datatype", { does = "call_free_type(&call, $datatype)" })

local_call("Type_set_name", "datatype datatype; {const char *type_name}!", {
    sets = "call_set_type_name(&call, $datatype, type_name)",
})
query("Type_get_name", "datatype datatype; {char *type_name}!; int_result resultlen", {
    sets = "$resultlen = copy_name(type_name, MPI_MAX_OBJECT_NAME, call_type_name(&call, $datatype))",
})
for suffix, result in pairs({ [""] = { "count_result", "address_result" }, _x = { "large_result", "large_result" } }) do
    query("Type_size" .. suffix, "datatype datatype; " .. result[1] .. " size", { sets = "$size = $datatype->size" })
    local bounds = ("datatype datatype; %s lb; %s extent"):format(result[2], result[2])
    query("Type_get_extent" .. suffix, bounds, { sets = "$lb = $datatype->lb, $extent = $datatype->extent" })
    query("Type_get_true_extent" .. suffix, bounds, {
        sets = "$lb = $datatype->true_lb, $extent = $datatype->true_ub - $datatype->true_lb",
    })
end
query("Type_extent", "datatype datatype; old_address_result extent", { sets = "$extent = $datatype->extent" })
for name, bound in pairs({ lb = "$datatype->lb", ub = "$datatype->lb + $datatype->extent" }) do
    query("Type_" .. name, "datatype datatype; old_address_result displacement", { sets = "$displacement = " .. bound })
end

query("Type_get_envelope", [[datatype datatype; int_result num_integers; int_result num_addresses;
        int_result num_datatypes; int_result combiner]], {
    does = [[call_get_envelope(&call, $datatype,
        (struct type_envelope){&$num_integers, &$num_addresses, NULL, &$num_datatypes}, &$combiner)]],
})
query("Type_get_envelope_c", [[datatype datatype; large_result num_integers; large_result num_addresses;
        large_result num_large_counts; large_result num_datatypes; int_result combiner]], {
    does = [[call_get_envelope(&call, $datatype,
        (struct type_envelope){&$num_integers, &$num_addresses, &$num_large_counts, &$num_datatypes}, &$combiner)]],
})
local_call("Type_get_contents", [[datatype datatype; int max_integers; int max_addresses; int max_datatypes;
        {int array_of_integers[]}; {MPI_Aint array_of_addresses[]}; {MPI_Datatype array_of_datatypes[]}]], {
    does = [[call_get_contents(&call, $datatype,
        &(struct type_contents){{max_integers, max_addresses}, max_datatypes,
        array_of_integers, array_of_addresses, NULL, array_of_datatypes})]],
})
local_call("Type_get_contents_c", [[datatype datatype; {MPI_Count max_integers}; {MPI_Count max_addresses};
        {MPI_Count max_large_counts}; {MPI_Count max_datatypes}; {int array_of_integers[]};
        {MPI_Aint array_of_addresses[]}; {MPI_Count array_of_large_counts[]}; {MPI_Datatype array_of_datatypes[]}]], {
    does = [[call_get_contents(&call, $datatype, &(struct type_contents){{max_integers, max_addresses,
        max_large_counts},
        max_datatypes, array_of_integers, array_of_addresses, array_of_large_counts, array_of_datatypes})]],
})

for name, location in pairs({ Get_address = "const void *location", Address = "void *location" }) do
    query(name, "{" .. location .. "}; {MPI_Aint *address}!", { sets = "*address = (MPI_Aint)location" })
end
define("Aint_add", "{MPI_Aint base}; {MPI_Aint disp}", { value = "MPI_Aint", does = "base + disp" })
define("Aint_diff", "{MPI_Aint addr1}; {MPI_Aint addr2}", { value = "MPI_Aint", does = "addr1 - addr2" })

local packed = "const_buffer inbuf(incount datatype); count incount; datatype datatype; {void *outbuf}; "
local unpacked = "buffer outbuf(outcount datatype); count outcount; datatype datatype"
local_call("Pack", packed .. "count outsize; position position; comm comm", {
    does = "call_pack(&call, NULL, &$inbuf, outbuf, outsize, &$position)",
})
local_call("Unpack", "{const void *inbuf}; count insize; position position; " .. unpacked .. "; comm comm", {
    does = "call_unpack(&call, NULL, &$outbuf, inbuf, insize, &$position)",
})
query("Pack_size", "count incount; datatype datatype; comm comm; count_result size", {
    does = "call_packed_size(&call, NULL, incount, $datatype, &$size)",
})
local datarep = "{const char *datarep}!; "
local_call("Pack_external", datarep .. packed .. "room outsize; wide_position position", {
    does = "call_pack(&call, datarep, &$inbuf, outbuf, outsize, &$position)",
})
local_call("Unpack_external", datarep .. "{const void *inbuf}; room insize; wide_position position; " .. unpacked, {
    does = "call_unpack(&call, datarep, &$outbuf, inbuf, insize, &$position)",
})
query("Pack_external_size", datarep .. "count incount; datatype datatype; address_result size", {
    does = "call_packed_size(&call, datarep, incount, $datatype, &$size)",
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
        datatype datatype; reduction op(datatype)]], {
    does = "check_distinct(&call, $inbuf, $inoutbuf) ? MPI_SUCCESS : call.error",
    sets = "op_apply($op, &$inbuf, &$inoutbuf)",
})

return chapter
