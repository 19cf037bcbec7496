-- usage: lua generate.lua HEADER FOLDER CHAPTER...
-- Writes the declarations of the chapters' functions, and each chapter's entry points in the folder.

package.path = arg[0]:gsub("generate%.lua$", "?.lua")

local function parse_parameter(chapter, text)
    local declaration, required = text:match("^{(.*)}(!?)$")
    if declaration then
        local check = required == "!" and 'check_pointer(&call, "$", $)' or nil
        return { name = declaration:match("([%w_]+)[%[%]%d]*$"), kind = { c = declaration, check = check }, uses = {} }
    end
    local kind, name, rest = text:match("^([%w_]+) ([%w_]+)(.*)$")
    local parameter = { name = name, kind = assert(chapter.kinds[kind], text), uses = {} }
    for used in (rest:match("^%((.-)%)") or ""):gmatch("%S+") do
        table.insert(parameter.uses, used)
    end
    local condition = rest:match(" if (%S+)$")
    parameter.condition = condition and assert(chapter.conditions[condition], text)
    return parameter
end

local function parse_parameters(chapter, text)
    local parameters = {}
    for item in text:gmatch("%s*([^;]*[^;%s])") do
        local parameter = parse_parameter(chapter, item)
        table.insert(parameters, parameter)
        parameter.position = #parameters
        parameters[parameter.name or "..."] = parameter
    end
    return parameters
end

-- What may be named like a parameter without being one, besides a constant.
local quantities = {
    size = "args.comm->comm->size", peers = "args.comm->comm->peer_count",
    indegree = "call_degree(&call, INCOMING)", outdegree = "call_degree(&call, OUTGOING)",
}

-- What $name stands for.
local function value_of(parameters, name)
    if not parameters[name] then
        return assert(quantities[name] or name:match("^%u[%u_]+$"), "unknown parameter " .. name)
    end
    return parameters[name].kind.type and "args." .. name or name
end

local function expand_body(parameters, text)
    return (text:gsub("%s+", " "):gsub("%$([%a_][%w_]*)", function(name) return value_of(parameters, name) end))
end

local function expand_kind(parameters, parameter, text)
    return (text:gsub("%$(%w*)", function(word)
        if word == "" then
            return parameter.name
        end
        return value_of(parameters, parameter.uses[tonumber(word)] or word)
    end))
end

local function signature(entry, parameters, name, large)
    local declarations = {}
    for i, parameter in ipairs(parameters) do
        declarations[i] = expand_kind(parameters, parameter, large and parameter.kind.large or parameter.kind.c)
    end
    local list = #declarations > 0 and table.concat(declarations, ", ") or "void"
    return ("%s %s(%s)"):format(entry.value or "int", name, list)
end

local function checks_of(entry, parameters)
    local ordered = table.move(parameters, 1, #parameters, 1, {})
    table.sort(ordered, function(a, b)
        local a_stage, b_stage = a.kind.stage or 1, b.kind.stage or 1
        return a_stage < b_stage or (a_stage == b_stage and a.position < b.position)
    end)
    local checks = { not entry.anytime and "check_active(&call)" or nil }
    for _, parameter in ipairs(ordered) do
        if parameter.kind.check then
            local check = expand_kind(parameters, parameter, parameter.kind.check)
            local condition = parameter.condition
            table.insert(checks, condition and ("(!(%s) || (%s))"):format(condition, check) or check)
        end
    end
    return #checks > 0 and table.concat(checks, " &&\n        ") or "true"
end

local function write_arguments(line, parameters)
    local fields, clearings = {}, {}
    for _, parameter in ipairs(parameters) do
        local kind = parameter.kind
        if kind.type then
            table.insert(fields, ("%s%s%s;"):format(kind.type, kind.type:find("%*$") and "" or " ", parameter.name))
            if parameter.condition or kind.store or kind.always then
                table.insert(clearings, ("memset(&args.%s, 0, sizeof args.%s);"):format(parameter.name, parameter.name))
            end
        end
    end
    if #fields > 0 then
        line("    struct {\n        " .. table.concat(fields, "\n        ") .. "\n    } args;")
    end
    for _, clearing in ipairs(clearings) do
        line("    " .. clearing)
    end
end

local function write_work(line, entry, parameters, large)
    local if_no_error = "        if (!call.error)\n    "
    if not entry.timing then
        line("        rank_settle(call.rank);")
    elseif entry.timing == "polls" then
        line("        POLL_NOTE_CALLER(call.rank);")
    end
    if entry.does then
        line("        call.error = " .. expand_body(parameters, entry.does) .. ";")
    end
    if entry.sets then
        line((entry.does and if_no_error or "") .. "        " .. expand_body(parameters, entry.sets) .. ";")
    end
    if entry.timing ~= "query" then
        line("        call_resume(&call);")
    end
    for _, parameter in ipairs(parameters) do
        local kind = parameter.kind
        local store = large and kind.large_store or kind.store
        if store or kind.always then
            local guard = store and not entry.stores_on_error and if_no_error or ""
            line(guard .. "        " .. expand_kind(parameters, parameter, store or kind.always))
        end
    end
end

local function write_definition(line, entry, parameters, name, large)
    line(signature(entry, parameters, entry.symbol or "P" .. entry.prefix .. name, large) .. "\n{")
    if entry.value then
        line("    return " .. entry.does .. ";\n}")
        return
    end
    local is_query = entry.timing == "query"
    line(('    struct call call = %s("%s");')
        :format(is_query and "call_begin_query" or "call_enter", entry.prefix .. name))
    line(require("call_record")(parameters, not is_query))
    write_arguments(line, parameters)
    line("    if (" .. checks_of(entry, parameters) .. ") {")
    write_work(line, entry, parameters, large)
    line(("    }\n    return %s(&call);\n}"):format(is_query and "call_end_query" or "call_leave"))
end

local function has_large_form(parameters)
    for _, parameter in ipairs(parameters) do
        if parameter.kind.large then
            return true
        end
    end
    return false
end

local function open(path)
    local file = assert(io.open(path, "w"))
    file:write("/* Generated from tools/bindings/chapters/. */\n\n")
    return function(text) assert(file:write(text, "\n")) end, file
end

local declare, header = open(arg[1])

local function write_function(define, entry, parameters, name, large, aliases)
    define("")
    write_definition(define, entry, parameters, name, large)
    for _, known_as in ipairs({ name, table.unpack(aliases) }) do
        for _, prefix in ipairs({ entry.prefix, "P" .. entry.prefix }) do
            local text = signature(entry, parameters, prefix .. known_as, large)
            declare(text .. ";")
            -- Weak, so that a profiling library can define the same name.
            if prefix .. known_as ~= "P" .. entry.prefix .. name then
                define(('%s __attribute__((weak, alias("P%s%s")));'):format(text, entry.prefix, name))
            end
        end
    end
end

local function write_chapter(name)
    local chapter = require("chapters." .. name)
    local define, source = open(("%s/%s.c"):format(arg[2], name))
    for _, include in ipairs({ "smpi/api/bindings.h", table.unpack(chapter.includes) }) do
        define(('#include "%s"'):format(include))
    end
    table.sort(chapter.functions, function(a, b) return a.prefix .. a.name < b.prefix .. b.name end)
    for _, entry in ipairs(chapter.functions) do
        local parameters = parse_parameters(chapter, entry.parameters)
        write_function(define, entry, parameters, entry.name, false, entry.aliases or {})
        if has_large_form(parameters) then
            write_function(define, entry, parameters, entry.name .. "_c", true, {})
        end
        for _, variant in ipairs(entry.in_fortran or {}) do
            variant.symbol = "fortran_" .. (variant.name or entry.name)
            write_definition(define, setmetatable(variant, { __index = entry }), parameters, variant.name)
        end
    end
    assert(source:close())
end

for i = 3, #arg do
    write_chapter(arg[i])
end
assert(header:close())
