-- A chapter of chapters/ has each of its MPI functions once. generate.lua makes the header and the
-- entry points from them.
--
-- A parameter is "kind name(what it depends on) if condition": see kinds.lua, and the chapter's own
-- `kinds` and `conditions`. "{C declaration}" is passed on unchecked, and "{...}!" must not be null.
--   does    an expression that does the work and yields an error class; `sets` is a statement that
--           cannot fail. $name is a parameter's translation, and $size its communicator's size
--   timing  "communicates" (the default): the rank first catches up with its computation
--           "local": takes no simulated time
--           "polls": a test or a probe, which sees to its own cost
--           "query": so short that the measurement of computation goes on
--   anytime may be called before MPI_Init and after MPI_Finalize
--   value   the C type that `does` yields instead of an error class
--   aliases older names
--   prefix  "MPIX_" for an extension of MPICH's
--   in_fortran  where Fortran's work differs: a list of variants, each with the fields that it changes
--
-- The Fortran forms follow from the C declarations (fortran/arguments.lua). So give a parameter the
-- standard's name, which is its keyword in Fortran and tells a logical from an integer; declare an
-- array with [], and an input as const.

-- `includes` are the headers that the chapter's entry points need.
local function new(includes)
    local chapter = {
        includes = includes, functions = {}, conditions = {},
        kinds = setmetatable({}, { __index = require("kinds") }),
    }

    function chapter.with(defaults)
        return function(name, parameters, entry)
            for key, value in pairs(defaults) do
                entry[key] = value
            end
            entry.name, entry.parameters, entry.prefix = name, parameters, entry.prefix or "MPI_"
            table.insert(chapter.functions, entry)
        end
    end

    chapter.define = chapter.with({})
    chapter.query = chapter.with({ timing = "query" })
    chapter.local_call = chapter.with({ timing = "local" })
    chapter.poll = chapter.with({ timing = "polls" })
    chapter.anytime = chapter.with({ timing = "query", anytime = true })
    return chapter
end

return { new = new }
