-- Fortran's constants: those of mpi.h, and a few of its own.

local own = [[
#define MPI_ADDRESS_KIND 8
#define MPI_COUNT_KIND 8
#define MPI_OFFSET_KIND 8
#define MPI_INTEGER_KIND 4
]]

-- A text has no final null, and indices start at 1. Predefined attribute keys are MPICH's.
local function in_fortran(name, value)
    local is_attribute_key = value >> 24 == 0x64 or value >> 24 == 0x66
    local field = name:match("^MPI_F_(.*)")
    if field then
        return "MPI_" .. field, field == "STATUS_SIZE" and value or value + 1
    end
    return name, name:find("^MPI_MAX_") and value - 1 or is_attribute_key and value + 1 or value
end

-- Returns a list of { name, value, type }, where only a handle has a type.
local function read(header)
    local constants = {}
    for name, text in (own .. header):gmatch("#define (MPI_[%u%d_]+) ([^\n]*)") do
        text = text:gsub("%s*/%*.*", "")
        local type, number = text:match("^%(%((MPI_%a+)%)(.*)%)$")
        local value = tonumber((number or text):match("^%(?(.-)%)?$"))
        local constant = { name = name, type = type }
        if constants[text] then
            constant.value, constant.type = constants[text].value, constants[text].type
        elseif value then
            constant.name, constant.value = in_fortran(name, value < 1 << 31 and value or value - (1 << 32))
        end
        if constant.value and not name:find("^MPI_T_") then
            table.insert(constants, constant)
            constants[name] = constant
        end
    end
    return constants
end

return { read = read }
