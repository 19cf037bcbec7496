-- The Fortran entry points, in C: each converts its arguments and calls the C function by its MPI_
-- name, so that a profiler written in C sees Fortran's calls too.

local arguments = require("arguments")

-- These go to a function of Fortran's own, declared in fortran/callbacks.h, with the same parameters.
local has_own_function = {
    "_create_keyval$", "_[gs]et_attr$", "^Keyval_create$", "^Attr_get$", "^Attr_put$", "^Grequest_start$",
    "^Register_datarep$", "^F_sync_reg$",
}

local function callee(procedure)
    for _, pattern in ipairs(has_own_function) do
        if procedure.name:find(pattern) then
            return "fortran_" .. procedure.name
        end
    end
    return procedure.prefix .. procedure.c_name
end

-- Returns what follows the function's name.
local function definition(procedure, is_f08)
    local parts = { c = {}, length = {}, before = {}, pass = {}, after = {} }
    local passed_until = 0
    for position, parameter in ipairs(procedure.parameters) do
        local kind = is_f08 and parameter.kind.ts or parameter.kind
        local texts = {
            c = parameter.kind.f90 and (kind.c or "void *$"), length = kind.length and "size_t $_length",
            before = kind.before, pass = position > passed_until and (kind.pass or "$"), after = kind.after,
        }
        passed_until = math.max(passed_until, position + (kind.also_passes or 0))
        for part, list in pairs(parts) do
            list[#list + 1] = texts[part] and arguments.expand(texts[part], parameter, procedure) or nil
        end
    end
    local call = ("%s(%s);"):format(callee(procedure), table.concat(parts.pass, ", "))
    local body = parts.before
    table.insert(body, "fortran_caller = __builtin_return_address(0);")
    table.insert(body, (procedure.result and "return " or procedure.has_ierror and "int error = " or "") .. call)
    table.move(parts.after, 1, #parts.after, #body + 1, body)
    if table.concat(body):find("&temporaries") then
        table.insert(body, 1, "text_list temporaries = {0};")
        table.insert(body, "text_list_free(&temporaries);")
    end
    if procedure.has_ierror then
        table.insert(parts.c, "int *ierror")
        table.insert(body, "fortran_return(ierror, error);")
    end
    table.move(parts.length, 1, #parts.length, #parts.c + 1, parts.c)
    return ("(%s)\n{\n    %s\n}"):format(#parts.c > 0 and table.concat(parts.c, ", ") or "void",
        table.concat(body, "\n    "))
end

-- Those of MPICH's `use mpi_f08` that are not the standard's. Before its version 4.1, a large count
-- was told by a suffix.
local function mpich_f08_names(procedure)
    local profiled = "P" .. procedure.prefix:gsub("_", "R_")
    local names = { profiled .. procedure.f08_name }
    if procedure.is_large then
        local name = procedure.f08_name:gsub("_c(_f08t?s?)$", "%1_large")
        table.move({ procedure.prefix .. name, profiled .. name }, 1, 2, 2, names)
    end
    return names
end

local function source(procedures)
    local lines = { '/* Generated from tools/bindings/. */\n\n#include "smpi/api/fortran/bindings.h"' }
    for _, procedure in ipairs(procedures) do
        local defined = {} -- forms with the same text are one function
        local function define(is_f08, name)
            local text, symbol = definition(procedure, is_f08), (procedure.prefix .. name):lower()
            if not defined[text] then
                defined[text] = symbol
                table.insert(lines, ("\nstatic %s %s%s"):format(procedure.result or "void", symbol, text))
            end
            table.insert(lines, ("FORTRAN_NAMES(%s, %s);"):format(symbol, defined[text]))
            for _, other in ipairs(is_f08 and mpich_f08_names(procedure) or {}) do
                table.insert(lines, ("EXPORT_AS(%s_, %s);"):format(other:lower(), defined[text]))
            end
        end
        if not procedure.is_large then
            define(false, procedure.name)
            if procedure.parameters.baseptr then
                define(false, procedure.name .. "_cptr")
            end
        end
        if procedure.f08_name then
            define(true, procedure.f08_name)
        end
    end
    return table.concat(lines, "\n") .. "\n"
end

return { source = source }
