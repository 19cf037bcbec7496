-- Those of MPICH's extensions that libraries ask about before they choose a path.

local chapter = require("chapter").new({})
local extension = chapter.with({ prefix = "MPIX_", timing = "query", anytime = true })

-- No buffer may lie in a GPU's memory.
extension("GPU_query_support", "int gpu_type; int_result is_supported", { sets = "$is_supported = false" })
for _, kind in ipairs({ "cuda", "hip", "ze" }) do
    extension("Query_" .. kind .. "_support", "", { value = "int", does = "false" })
end

return chapter
