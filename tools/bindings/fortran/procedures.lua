-- Which C functions Fortran has, and under which names.

local arguments = require("arguments")

local only_in_c = { "^T_", "_c2f", "_f2c$", "_f082c$", "^Grequest_class" }

-- "const int ranks[]"
local function parse_parameter(text, position)
    local const, type, stars, name, array = text:match("^%s*(const) ([%w_]+) ?(%**)([%w_]+)(.*)")
    if not const then
        type, stars, name, array = text:match("^%s*([%w_]+) ?(%**)([%w_]+)(.*)")
    end
    return type and {
        const = const, type = type, stars = #stars, name = name, array = array ~= "" and array or nil,
        position = position,
    }
end

-- Returns nil for a function that Fortran lacks.
local function parse(result, prefix, c_name, list)
    local name, is_large = c_name:gsub("_c$", "")
    local procedure = { prefix = prefix, name = name, c_name = c_name, is_large = is_large > 0, parameters = {} }
    for _, pattern in ipairs(only_in_c) do
        if name:find(pattern) then
            return nil
        end
    end
    procedure.result = result ~= "int" and result or nil
    procedure.has_ierror = not procedure.result and name ~= "Pcontrol" and name ~= "F_sync_reg"
    local parameters = procedure.parameters
    for text in list:gsub("^void$", ""):gsub(", %.%.%.$", ""):gmatch("[^,]+") do
        local parameter = parse_parameter(text, #parameters + 1)
        if not parameter then
            return nil
        end
        table.insert(parameters, parameter)
        parameters[parameter.name] = parameter
        procedure.has_buffer = procedure.has_buffer or arguments.is_buffer(parameter)
    end
    for _, parameter in ipairs(parameters) do
        parameter.kind = arguments.kind_of(parameter, procedure)
        if not parameter.kind then
            return nil
        end
    end
    -- The standard's name for the procedure behind a generic name of `use mpi_f08`.
    if not arguments.is_old[name] then
        procedure.f08_name = c_name .. (procedure.has_buffer and "_f08ts" or "_f08")
    end
    return procedure
end

-- What tells two procedures of one generic name apart.
local function argument_types(procedure)
    local types = {}
    for i, parameter in ipairs(procedure.parameters) do
        types[i] = parameter.type:gsub("MPI_Aint", "MPI_Count")
    end
    return table.concat(types, " ")
end

-- Returns a list by name. A large-count form is only in `use mpi_f08`, mostly as an overload.
local function read(header)
    local procedures, by_name = {}, {}
    for result, prefix, name, list in header:gmatch("\n([%w_]+) (MPIX?_)([%w_]+)%((.-)%)") do
        by_name[prefix .. name] = parse(result, prefix, name, list)
    end
    by_name.MPI_F_sync_reg = parse("int", "MPI_", "F_sync_reg", "void *buf")
    by_name.MPIX_Grequest_start = nil
    for _, procedure in pairs(by_name) do
        local small = procedure.is_large and by_name[procedure.prefix .. procedure.name]
        local takes_callback = procedure.name == "Op_create" or procedure.name == "Register_datarep"
        procedure.generic_name = takes_callback and procedure.c_name or procedure.name
        if not procedure.is_large or (small and argument_types(small) ~= argument_types(procedure)) then
            table.insert(procedures, procedure)
        end
    end
    table.sort(procedures, function(a, b) return a.prefix .. a.c_name < b.prefix .. b.c_name end)
    return procedures
end

return { read = read }
