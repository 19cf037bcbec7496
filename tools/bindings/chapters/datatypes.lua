-- Datatypes and operations.

local chapter = require("chapter").new({ "smpi/api/datatypes.h" })
local define, query, local_call = chapter.define, chapter.query, chapter.local_call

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

return chapter
