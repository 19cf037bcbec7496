-- What a platform script can call. Each function stands for the XML element of its name, and goes
-- through the same builder. docs/platform-scripts.md is the manual.
local open, close, add_text, get_parameter, print_line = ...

-- The script gets copies of the libraries, so that nothing it does to them changes this file.
local function copy(library)
    local result = {}
    for name, value in pairs(library) do
        result[name] = value
    end
    return result
end

local function fail(format, ...)
    error(string.format(format, ...), 0)
end

-- Lua's own order of keys changes from run to run, and a platform must not.
local function sorted_pairs(subject)
    local keys = {}
    for key in pairs(subject) do
        keys[#keys + 1] = key
    end
    table.sort(keys, function(a, b)
        if type(a) ~= type(b) then
            return type(a) < type(b)
        end
        return (type(a) == "string" or type(a) == "number") and a < b
    end)
    local position = 0
    return function()
        position = position + 1
        return keys[position], subject[keys[position]]
    end
end

local function text_of(name, value)
    if type(value) == "string" then
        return string.find(value, "\0", 1, true) and fail("%s holds a zero byte", name) or value
    elseif math.type(value) == "float" then
        return string.format("%.17g", value)
    elseif type(value) == "number" or type(value) == "boolean" then
        return tostring(value)
    elseif type(value) ~= "table" then
        fail("%s cannot be a %s", name, type(value))
    end
    local items = {}
    for i, item in ipairs(value) do
        items[i] = type(item) == "table" and fail("%s cannot be a list of lists", name) or text_of(name, item)
    end
    return table.concat(items, name == "coordinates" and " " or ",")
end

local function fields_of(name, given)
    if type(given) ~= "table" then
        fail("%s takes a table, as in %s { id = \"a\" }", name, name)
    end
    return copy(given)
end

local function take(fields, key, wanted_type)
    local value = fields[key]
    fields[key] = nil
    if value ~= nil and wanted_type and type(value) ~= wanted_type then
        fail("%s must be a %s, not a %s", key, wanted_type, type(value))
    end
    return value
end

local function open_element(name, fields)
    local texts = {}
    for key, value in pairs(fields) do
        if type(key) ~= "string" then
            fail("%s takes named fields, as in %s { id = \"a\" }", name, name)
        end
        texts[#texts + 1] = key
        texts[#texts + 1] = text_of(key, value)
    end
    open(name, table.unpack(texts))
end

local function element(name, given)
    local fields = fields_of(name, given)
    local props = take(fields, "props", "table")
    local disks = take(fields, "disks", "table")
    local body = name == "zone" and take(fields, 1, "function")
    open_element(name, fields)
    if props then
        for id, value in sorted_pairs(props) do
            open("prop", "id", text_of("props", id), "value", text_of(id, value))
            close()
        end
    end
    for _, disk in ipairs(disks or {}) do
        element("disk", disk)
    end
    if body then
        body()
    end
    close()
    return fields.id
end

local function route_element(name, given)
    local fields = fields_of(name, given)
    local links = take(fields, "links", "table")
    if not links then
        fail("a route needs its links, as in links = { \"a\", up(\"b\") }")
    end
    open_element(name, fields)
    for _, link in ipairs(links) do
        element("link_ctn", type(link) == "table" and link or { id = link })
    end
    close()
end

local env = {
    math = copy(math), string = copy(string), table = copy(table), utf8 = copy(utf8),
    pairs = sorted_pairs,
}
for name in string.gmatch(
    "assert error ipairs next pcall rawequal rawget rawlen rawset select setmetatable "
        .. "tonumber tostring type xpcall", "%S+") do
    env[name] = _G[name]
end
env.string.dump = nil
math.randomseed(1)
function env.math.randomseed(seed)
    math.randomseed(seed or 1)
end

for name in string.gmatch("zone host router link backbone host_link cabinet peer trace_connect", "%S+") do
    env[name] = function(given)
        return element(name, given)
    end
end

function env.cluster(given)
    local fields = fields_of("cluster", given)
    local hosts = take(fields, "hosts", "number")
    if hosts and (fields.radical or hosts < 1 or hosts % 1 ~= 0) then
        fail("give a cluster either a radical, or a whole number of hosts from 1 up")
    end
    fields.radical = hosts and "0-" .. text_of("hosts", hosts - 1) or fields.radical
    fields.prefix = fields.prefix or fields.id and text_of("id", fields.id) .. "-"
    fields.suffix = fields.suffix or ""
    return element("cluster", fields)
end

function env.route(given)
    route_element("zoneRoute", given)
end

function env.bypass(given)
    route_element("bypassZoneRoute", given)
end

function env.up(id)
    return { id = id, direction = "UP" }
end

function env.down(id)
    return { id = id, direction = "DOWN" }
end

function env.connect(given)
    local link = fields_of("connect", given)
    local from, to = take(link, 1), take(link, 2)
    if not from or not to then
        fail("connect needs two ends, as in connect { \"a\", \"b\", bandwidth = \"10Gbps\" }")
    end
    local route = { src = from, dst = to, gw_src = take(link, "gw_src"), gw_dst = take(link, "gw_dst") }
    link.id = link.id or text_of("connect", from) .. "_to_" .. text_of("connect", to)
    link.sharing_policy = link.sharing_policy or "SPLITDUPLEX"
    route.links = { env.up(element("link", link)) }
    env.route(route)
    return link.id
end

function env.trace(given)
    local fields = fields_of("trace", given)
    local steps = take(fields, "steps", "table") or {}
    open_element("trace", fields)
    for _, step in ipairs(steps) do
        add_text(string.gsub(text_of("steps", step), ",", " ") .. "\n")
    end
    close()
    return fields.id
end

function env.config(settings)
    element("config", { props = fields_of("config", settings) })
end

function env.param(name, default)
    name = text_of("param", name)
    local text = get_parameter(name, default ~= nil and text_of(name, default) or nil)
    if not text then
        if default == nil then
            fail("the parameter \"%s\" has no default: give -set %s=VALUE", name, name)
        end
        return default
    elseif type(default) == "boolean" then
        local value = ({ yes = true, ["true"] = true, no = false, ["false"] = false })[string.lower(text)]
        if value == nil then
            fail("-set %s=%s: give yes or no", name, text)
        end
        return value
    elseif type(default) == "number" then
        return tonumber(text) or fail("-set %s=%s: give a number", name, text)
    end
    return default == nil and tonumber(text) or text
end

function env.print(...)
    local words = table.pack(...)
    for i = 1, words.n do
        words[i] = tostring(words[i])
    end
    print_line(table.concat(words, "\t"))
end

return env
