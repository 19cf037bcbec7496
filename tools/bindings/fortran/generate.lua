-- usage: lua generate.lua HEADERS FOLDER
-- Makes the Fortran bindings from the C headers that the chapters have given: mpif.h beside these,
-- and in the folder the entry points and the source of the modules.

package.path = arg[0]:gsub("generate%.lua$", "?.lua")

local function read(path)
    local file <close> = io.open(path)
    return file and file:read("a")
end

-- A file that stays as it was is not compiled again.
local function write(path, text)
    if read(path) ~= text then
        local file = assert(io.open(path, "w"))
        assert(file:write(text))
        assert(file:close())
    end
end

local headers, folder = arg[1], arg[2]
local constants = require("constants").read(assert(read(headers .. "/mpi.h")))
local procedures = require("procedures").read(assert(read(headers .. "/mpi_functions.h")))
local modules = require("modules")

write(headers .. "/mpif.h", modules.include_file(constants))
write(folder .. "/modules.f90", modules.source(constants, procedures))
write(folder .. "/fortran_entry_points.c", require("entry_points").source(procedures))
