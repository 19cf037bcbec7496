-- Groups.

local chapter = require("chapter").new({ "smpi/api/groups.h" })
local query, local_call = chapter.query, chapter.local_call

local two_groups = "group group1; group group2; "
query("Group_size", "group group; int_result size", { sets = "$size = $group->size" })
query("Group_rank", "group group; int_result rank", {
    sets = "$rank = rank_in_group($group, call.rank->process.index)",
})
local_call("Group_translate_ranks", "group group1; length n; ranks ranks1(n); group group2; {int ranks2[]}", {
    does = "call_translate_ranks(&call, $group1, n, $ranks1, $group2, ranks2)",
})
local_call("Group_compare", two_groups .. "int_result result", {
    sets = "$result = compare_groups(&call, $group1, $group2)",
})
for _, name in ipairs({ "union", "intersection", "difference" }) do
    local_call("Group_" .. name, two_groups .. "new_group newgroup", {
        sets = ("$newgroup = call_combine_groups(&call, GROUP_%s, $group1, $group2)"):format(name:upper()),
    })
end
for name, keeps in pairs({ incl = "true", excl = "false" }) do
    local_call("Group_" .. name, "group group; length n; ranks ranks(n); new_group newgroup", {
        does = ("call_pick_ranks(&call, $group, n, $ranks, %s, &$newgroup)"):format(keeps),
    })
    local_call("Group_range_" .. name, "group group; length n; {int ranges[][3]}; new_group newgroup", {
        does = ("call_pick_ranges(&call, $group, n, ranges, %s, &$newgroup)"):format(keeps),
    })
end
local_call("Group_free", "freed_group group", { sets = "call_free_group($group)" })

return chapter
