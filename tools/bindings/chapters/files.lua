-- Files.

local chapter = require("chapter").new({ "smpi/api/file_access.h", "smpi/api/datatypes.h", "smpi/api/groups.h",
    "smpi/api/file_views.h", "smpi/api/point_to_point.h" })
local define, query, local_call, kinds = chapter.define, chapter.query, chapter.local_call, chapter.kinds

kinds.file = { c = "MPI_File $", type = "struct open_file *", stage = 0, check = 'check_file(&call, "$", $, &args.$)' }
kinds.closed_file = {
    c = "MPI_File *$", type = kinds.file.type, stage = 0,
    check = 'check_pointer(&call, "$", $) && check_file(&call, "$", *$, &args.$)',
}
kinds.file_or_null = {
    c = "MPI_File $", type = "struct errhandler **", stage = 0, check = 'check_file_errhandler(&call, "$", $, &args.$)',
}
-- The name of what is not open yet: errors go to the handler of MPI_FILE_NULL.
kinds.file_name = {
    c = "const char *$", stage = -1, check = 'check_without_file(&call) && check_pointer(&call, "$", $)',
}
-- As in MPICH, a null status is ignored. An error would only be returned, and nothing be written.
kinds.status = { c = kinds.status.c, type = kinds.status.type, always = "if ($) " .. kinds.status.always }
kinds.file_offset = { c = "MPI_Offset $", check = 'check_range(&call, "$", $, 0, INT64_MAX, MPI_ERR_ARG)' }
kinds.offset_result = {
    c = "MPI_Offset *$", type = "int64_t", check = kinds.large_result.check, store = kinds.large_result.store,
}

require("families").errhandlers(chapter, "File", "file_or_null file", "*$file")
define("File_c2f", "{MPI_File file}", { value = "MPI_Fint", does = "file_as_integer(file)" })
define("File_f2c", "{MPI_Fint file}", { value = "MPI_File", does = "file_from_integer(file)" })

define("File_open", "intracomm comm; file_name filename; int amode; info info; {MPI_File *fh}!", {
    does = "call_open_file(&call, filename, amode, $info, fh)",
})
define("File_close", "closed_file fh", { does = "call_close_file(&call, $fh, fh)" })
define("File_delete", "file_name filename; info info", { does = "call_delete_file(&call, filename)" })
for name, resize in pairs({ set_size = "file_resize", preallocate = "file_reserve" }) do
    define("File_" .. name, "file fh; {MPI_Offset size}", {
        does = ("call_resize_file(&call, $fh, size, %s)"):format(resize),
    })
end
define("File_get_size", "file fh; offset_result size", { does = "call_get_file_size(&call, $fh, &$size)" })
define("File_sync", "file fh", { does = "call_sync_file(&call, $fh)" })
define("File_set_atomicity", "file fh; int flag", { does = "call_set_atomicity(&call, $fh, flag)" })
query("File_get_atomicity", "file fh; int_result flag", { sets = "$flag = $fh->handle->file->is_atomic" })
query("File_get_amode", "file fh; int_result amode", { sets = "$amode = $fh->handle->file->mode" })
local_call("File_get_group", "file fh; new_group group", { sets = "$group = group_ref(call.endpoint->comm->group)" })
local_call("File_set_info", "file fh; info info", { sets = "file_take_hints($fh, $info)" })
local_call("File_get_info", "file fh; new_info info_used", {
    sets = "$info_used = file_hints_as_info(&$fh->handle->hints)",
})

-- Views
define("File_set_view", [[file fh; {MPI_Offset disp}; datatype etype; datatype filetype; {const char *datarep}!;
        info info]], { does = "call_set_view(&call, $fh, disp, $etype, $filetype, datarep, $info)" })
local_call("File_get_view", [[file fh; offset_result disp; new_datatype etype; new_datatype filetype;
        {char *datarep}!]], {
    sets = [[$disp = $fh->handle->view.displacement, $etype = view_type_for_program($fh->etype),
        $filetype = view_type_for_program($fh->filetype),
        copy_name(datarep, MPI_MAX_DATAREP_STRING, $fh->datarep->name)]],
})
local_call("File_get_type_extent", "file fh; datatype datatype; address_result extent", {
    does = "call_get_file_extent(&call, $fh, $datatype, &$extent)",
})
for _, suffix in ipairs({ "", "_c" }) do
    local parameters = [[file_name datarep; {MPI_Datarep_conversion_function@ *read_conversion_fn};
        {MPI_Datarep_conversion_function@ *write_conversion_fn}; {MPI_Datarep_extent_function *dtype_file_extent_fn}!;
        {void *extra_state}]]
    local_call("Register_datarep" .. suffix, (parameters:gsub("@", suffix)), {
        does = ([[call_register_datarep(&call, (struct datarep){datarep, DATAREP_REGISTERED,
            {(any_function *)read_conversion_fn, (any_function *)write_conversion_fn}, %s, dtype_file_extent_fn,
            extra_state})]]):format(suffix == "_c"),
    })
end

-- Pointers
local seek = "file fh; {MPI_Offset offset}; int whence"
define("File_seek", seek, { does = "call_seek(&call, $fh, offset, whence, false)" })
define("File_seek_shared", seek, { does = "call_seek(&call, $fh, offset, whence, true)" })
query("File_get_position", "file fh; offset_result offset", {
    sets = "$offset = $fh->handle->position / $fh->etype_bytes",
})
define("File_get_position_shared", "file fh; offset_result offset", {
    sets = "$offset = file_take_shared($fh->handle, 0) / $fh->etype_bytes",
})
query("File_get_byte_offset", "file fh; file_offset offset; offset_result disp", {
    does = "call_get_byte_offset(&call, $fh, offset, &$disp)",
})

-- Reading and writing: the end of a name gives the place in the file, and whether the call is collective.
local places = {
    _at = "AT_OFFSET, false", _at_all = "AT_OFFSET, true", [""] = "AT_OWN_POINTER, false",
    _all = "AT_OWN_POINTER, true",
    _shared = "AT_SHARED_POINTER, false", _ordered = "AT_SHARED_POINTER, true",
}
for verb, direction in pairs({ read = "READING", write = "WRITING" }) do
    for ending, place in pairs(places) do
        local has_offset, writes = ending:find("^_at"), verb == "write"
        local data = ("file fh; %s%sbuffer buf(count datatype); count count; datatype datatype"):format(
            has_offset and "file_offset offset; " or "", writes and "const_" or "")
        local form = ("&call, $fh, (struct access_form){%s, %s"):format(direction, place)
        local arguments = form .. (has_offset and ", offset" or "") .. "}, &$buf"
        local name = verb .. ending
        define("File_" .. name, data .. "; status status", { does = "call_access_file(" .. arguments .. ", &$status)" })
        if ending ~= "_ordered" then
            define("File_i" .. name, data .. "; new_request request", {
                does = "call_start_access(" .. arguments .. ", &$request)",
            })
        end
        if place:find("true") then
            define("File_" .. name .. "_begin", data, { does = "call_begin_access(" .. arguments .. ")" })
            local_call("File_" .. name .. "_end", ("file fh; {%svoid *buf}; status status"):format(
                writes and "const " or ""), { does = "call_end_access(" .. form .. "}, &$status)" })
        end
    end
end

return chapter
