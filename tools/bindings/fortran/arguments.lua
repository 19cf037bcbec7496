-- What a parameter of a C function becomes in Fortran.
--
-- In the texts, $ is its name, and $1 and $2 are those of the parameters that follow it.
--   f90, f08       its declaration in `use mpi`, and in `use mpi_f08` if that differs; without either,
--                  Fortran has no such argument
--   c              the entry point's parameter; `void *$` by default
--   pass           what the C function is given; `$` by default
--   before, after  statements around the call
--   length         a hidden length follows the arguments
--   ts             other fields for `use mpi_f08`, where a buffer comes with its descriptor

local function set(words)
    local members = {}
    for word in words:gmatch("%S+") do
        members[word] = true
    end
    return members
end

local handles = {
    "Comm", "Datatype", "Errhandler", "File", "Group", "Info", "Message", "Op", "Request", "Session", "Win",
}
local is_handle = set("MPI_" .. table.concat(handles, " MPI_"))
local numbers = {
    int = "integer", MPI_Aint = "integer(MPI_ADDRESS_KIND)", MPI_Count = "integer(MPI_COUNT_KIND)",
    MPI_Offset = "integer(MPI_OFFSET_KIND)",
}
-- gfortran's logicals are 0 and 1, so C takes them as they are.
local is_logical = set("commute flag high periods remain_dims reorder weighted")
-- The functions of MPI-1 that `use mpi_f08` has dropped. Their addresses are plain integers.
local is_old = set([[Address Attr_delete Attr_get Attr_put Errhandler_create Errhandler_get Errhandler_set
    Keyval_create Keyval_free Type_extent Type_hindexed Type_hvector Type_lb Type_struct Type_ub]])

local unchecked = "!GCC$$ ATTRIBUTES NO_ARG_CHECK :: $\n"
local any_buffer = unchecked .. "type(*), dimension(*) :: $"

local function plain(parameter, procedure)
    local type = parameter.type
    local f90 = is_handle[type] and "integer" or is_logical[parameter.name] and "logical" or numbers[type]
    if not f90 or parameter.stars + (parameter.array and 1 or 0) > 1 then
        return nil
    end
    local is_scalar = not parameter.array
    local is_input = parameter.const or (is_scalar and parameter.stars == 0)
    local intent = is_input and ", intent(in)" or is_scalar and ", intent(inout)" or ""
    local name = is_scalar and "$" or parameter.array == "[][3]" and "$(3, *)" or "$(*)"
    local is_narrow = type == "MPI_Aint" and is_old[procedure.name]
    f90 = is_narrow and "integer" or f90
    local kind = {
        f90 = ("%s%s :: %s"):format(f90, is_input and intent or "", name),
        f08 = ("%s%s :: %s"):format(is_handle[type] and "type(" .. type .. ")" or f90, intent, name),
    }
    -- MPICH 4.0's `use mpi` checks nothing in a call with a buffer, so programs pass 0 for the arrays
    -- that MPI_IN_PLACE makes needless, and an array for a datatype.
    if procedure.has_buffer and (not is_scalar or type == "MPI_Datatype") then
        kind.f90 = unchecked .. kind.f90
    end
    if is_scalar and parameter.stars == 0 then
        kind.c = ("const %s *$"):format((is_narrow or is_handle[type]) and "int" or type)
        kind.pass = type == "MPI_File" and "MPI_File_f2c(*$)" or "*$"
    elseif type == "MPI_File" then
        kind.c, kind.pass = "int *$", "&$_c"
        kind.before, kind.after = "MPI_File $_c = MPI_File_f2c(*$);", "*$ = MPI_File_c2f($_c);"
    elseif is_narrow and is_scalar then
        kind.c, kind.pass, kind.before, kind.after = "int *$", "&$_c", "MPI_Aint $_c = 0;", "*$ = (int)$_c;"
    elseif is_narrow then
        kind.pass = "fortran_widen(&temporaries, $, *count)"
    end
    return kind
end

local function buffer(ts, attributes)
    ts.c = "const struct descriptor *$"
    return {
        f90 = any_buffer, pass = "fortran_buffer($)",
        f08 = "type(*), dimension(..)" .. attributes .. " :: $", ts = ts,
    }
end

-- What is done about an array section depends on how long the call keeps it: see sections.h.
local function choice(parameter, procedure)
    local name, parameters = procedure.name, procedure.parameters
    local is_kept = parameters.request or parameters.win or name:find("_begin$") or name == "Buffer_attach"
    local attributes = (parameter.const and ", intent(in)" or "") .. (is_kept and ", asynchronous" or "")
    local is_written = parameter.const and "false" or "true"
    local count, datatype = parameters[parameter.position + 1], parameters[parameter.position + 2]
    if name:find("_end$") or set("Get_address F_sync_reg Free_mem Win_detach Fetch_and_op Compare_and_swap")[name] then
        return buffer({ pass = "fortran_buffer($->base)" }, ", asynchronous")
    elseif not is_kept then
        return buffer({
            before = "void *$_c = section_copy_in($);", pass = "$_c",
            after = ("section_copy_out($, $_c, %s);"):format(is_written),
        }, attributes)
    elseif parameters.comm and parameters.request and not (parameters.dest or parameters.source) then
        return buffer({
            before = "void *$_c = section_copy_in($);", pass = "$_c",
            after = ("section_leave_to_task($, $_c, %s, error ? NULL : request);"):format(is_written),
        }, attributes)
    elseif datatype and datatype.type == "MPI_Datatype" and count.name:find("count") then
        return buffer({
            before = "struct laid_out $_c = section_lay_out($, *$1, *$2);", after = "section_release(&$_c, *$2);",
            pass = "$_c.address, $_c.count, $_c.datatype", also_passes = 2,
        }, attributes)
    end
    return buffer({ pass = "section_require_contiguous($)" }, attributes)
end

local c_pointer = "type(c_ptr), intent(inout) :: $"

local function is_buffer(parameter)
    return parameter.type == "void" and not set("attribute_val baseptr buffer_addr extra_state")[parameter.name]
end

local function untyped(parameter, procedure)
    if parameter.name == "baseptr" then
        return { f90 = numbers.MPI_Aint .. " :: $", f08 = c_pointer }
    elseif parameter.name == "buffer_addr" then
        return { f90 = any_buffer, f08 = c_pointer, before = "(void)$;", pass = "&(void *){NULL}", ts = {} }
    end
    local type = is_old[procedure.name] and "int" or "MPI_Aint"
    local is_output = procedure.name:find("_get")
    local is_by_value = not is_output and procedure.name ~= "Grequest_start"
    return {
        f90 = numbers[type] .. (is_output and "" or ", intent(in)") .. " :: $",
        c = type .. " *$", pass = is_by_value and "(void *)(intptr_t)*$" or nil,
    }
end

local function text(parameter, procedure)
    if not parameter.const then
        return {
            f90 = "character(*) :: $", length = true, pass = "$_c",
            before = "char *$_c = fortran_text_room(&temporaries, $, $_length);",
            after = "fortran_store_text($, $_length, $_c);",
        }
    end
    local keeps_indent = procedure.name:find("_set_name$") or procedure.name == "Add_error_string"
    return {
        f90 = "character(*), intent(in) :: $", length = true,
        pass = ("fortran_%s(&temporaries, $, $_length)"):format(keeps_indent and "text" or "word"),
    }
end

local function words(dimensions, pass)
    return { f90 = "character(*), intent(in) :: $(" .. dimensions .. ")", length = true, pass = pass }
end

local function status(parameter)
    local is_array = parameter.name:find("^array_of")
    return {
        f90 = ("integer :: $(MPI_STATUS_SIZE%s)"):format(is_array and ", *" or ""),
        f08 = "type(MPI_Status) :: " .. (is_array and "$(*)" or "$"), pass = "fortran_status($)",
    }
end

local function callback(parameter)
    return { f90 = "external :: $", f08 = ("procedure(%s) :: $"):format(parameter.type) }
end

local weights = { f90 = "integer :: $(*)", pass = "fortran_weights($)" }
-- C's length counts the final null.
local text_length = {
    f90 = "integer :: $", c = "int *$", pass = "&$_c",
    before = "int $_c = *$ + (*$ > 0 && *$ < INT_MAX);", after = "*$ = $_c - ($_c > 0);",
}
local index = {
    f90 = "integer :: $", c = "int *$", pass = "&$_c",
    before = "int $_c = MPI_UNDEFINED;", after = "*$ = $_c + ($_c != MPI_UNDEFINED);", name = "index",
}

-- By "function.parameter", or by the parameter's name alone.
local exceptions = {
    argc = { pass = "0" },
    argv = { pass = "NULL" },
    ["Comm_spawn.argv"] = words("*", "fortran_argv(&temporaries, $, $_length)"),
    array_of_argv = words("count, *", "fortran_argvs(&temporaries, $, $_length, *count)"),
    array_of_commands = words("*", "fortran_words(&temporaries, $, $_length, *count)"),
    array_of_errcodes = { f90 = "integer :: $(*)", pass = "fortran_error_codes($)" },
    array_of_indices = { f90 = "integer :: $(*)", after = "fortran_count_from_one($, outcount, error);" },
    ["Testany.indx"] = index, ["Waitany.indx"] = index,
    buflen = text_length, pset_len = text_length,
    weights = weights, sourceweights = weights, destweights = weights,
    f_status = { f90 = "integer :: $(MPI_STATUS_SIZE)" },
    f08_status = { f90 = "type(MPI_Status) :: $" },
}

-- Returns nil for a declaration that no rule covers.
local function kind_of(parameter, procedure)
    local type = parameter.type
    local rule = is_buffer(parameter) and choice or type == "void" and untyped or type == "char" and text
        or type == "MPI_Status" and status or (type:find("_function") or type:find("_fn$")) and callback or plain
    return exceptions[procedure.name .. "." .. parameter.name] or exceptions[parameter.name]
        or rule(parameter, procedure)
end

local function expand(template, parameter, procedure)
    return (template:gsub("%$([$%d]?)", function(which)
        return which == "$" and "$" or procedure.parameters[parameter.position + (tonumber(which) or 0)].name
    end))
end

return {
    handles = handles, is_old = is_old, numbers = numbers, is_buffer = is_buffer, kind_of = kind_of, expand = expand,
}
