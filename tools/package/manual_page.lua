-- usage: manual_page.lua COMMAND PAGE VERSION
-- Writes a command's manual page from its --help, which is read so:
--   usage: ...       and the lines under it are the synopsis
--   Text.            the first clause of all is the summary
--   Flags:           a single word and a colon is a heading
--     term           is explained after two blanks if it is a flag, or else on the lines under it
--         text
--     other text     is an example

local command, page_path, version = ...
local name = command:match("[^/]*$")

local function help_lines()
    local pipe = assert(io.popen(("'%s' --help"):format((command:gsub("'", [['\'']])))))
    local lines = {}
    for line in pipe:lines() do
        lines[#lines + 1] = line
    end
    assert(pipe:close() and (lines[1] or ""):find("^usage: "),
        name .. ' --help must print "usage: ..." first, on standard output, and return 0')
    return lines
end

local function escaped(text)
    local replacements = { ["\\"] = "\\e", ["-"] = "\\-", ["'"] = "\\(aq", ["`"] = "\\(ga", ["~"] = "\\(ti" }
    local ascii = text:gsub("[\\%-'`~]", replacements):gsub("[\xC2-\xF4][\x80-\xBF]*", function(character)
        return ("\\[u%04X]"):format(utf8.codepoint(character))
    end)
    return (ascii:gsub("^%.", "\\&."))
end

local function indent_of(line)
    return line and #line:match("^ *") or 0
end

local page = {}
local function add(...)
    table.move({ ... }, 1, select("#", ...), #page + 1, page)
end

local function add_summary(text)
    local clause = text:match("^(.-)[.:;] ") or text
    add(".SH NAME", name .. " \\- " .. escaped((clause:gsub("^%u", string.lower))))
end

local function add_synopsis(lines)
    add(".SH SYNOPSIS", ".nf")
    for _, line in ipairs(lines) do
        add((escaped(line:sub(#"usage: " + 1)):gsub("^" .. name, "\\fB%0\\fR")))
    end
    add(".fi")
end

local function add_body(lines)
    local state = "blank"
    local function enter(new_state, ...)
        if state == "example" then
            add(".EE", ".RE")
        end
        state = new_state
        add(...)
    end
    add(".SH DESCRIPTION")
    for index, line in ipairs(lines) do
        local text, indent = line:match("^ *(.*)"), indent_of(line)
        local flag, explanation = line:match("^  (%-.-)  +(.*)")
        if text == "" then
            enter("blank")
        elseif line:find("^%a+:$") then
            enter("text", ".SH " .. line:sub(1, -2):upper())
        elseif indent == 0 and indent_of(lines[index + 1]) > 4 then
            enter("term", ".TP", escaped(text))
        elseif indent == 0 then
            if state ~= "text" then
                enter("text", ".PP")
            end
            add(escaped(text))
        elseif flag then
            enter("term", ".TP", "\\fB" .. escaped(flag) .. "\\fR", escaped(explanation))
        elseif indent == 2 and (text:find("^%-") or indent_of(lines[index + 1]) > 2 and not text:find("\\$")) then
            enter("term", ".TP", "\\fB" .. escaped(text) .. "\\fR")
        elseif indent > 2 and state == "term" then
            add(escaped(text))
        else
            if state ~= "example" then
                enter("example", ".PP", ".RS", ".EX")
            end
            add(escaped(line:sub(3)))
        end
    end
    enter("blank")
end

local lines = help_lines()
local synopsis = {}
while lines[1] and lines[1] ~= "" do
    synopsis[#synopsis + 1] = table.remove(lines, 1)
end

add(('.TH %s 1 "" "Maquette %s" "Maquette"'):format(name:upper(), version), ".nr HY 0", ".nh", ".ad l")
add_summary(table.concat(lines, " "):match("^ *(.*)") .. " ")
add_synopsis(synopsis)
add_body(lines)
add(".SH SEE ALSO", name == "smpirun" and ".BR smpicc (1)." or ".BR smpirun (1).",
    "The manual starts at", ".IR share/doc/maquette/README.md ,", "in the folder where Maquette is installed.")

local file = assert(io.open(page_path, "w"))
assert(file:write(table.concat(page, "\n"), "\n"))
assert(file:close())
