-- Info objects.

local chapter = require("chapter").new({})
local anytime, kinds = chapter.anytime, chapter.kinds

kinds.key = { c = "const char *$", check = 'check_info_key(&call, "$", $)' }
kinds.value = { c = "const char *$", check = 'check_info_value(&call, "$", $)' }
kinds.room = { c = "int *$", check = 'check_pointer(&call, "$", $) && ' .. kinds.length.check:gsub(", %$,", ", *$,") }
kinds.value_result = { c = "char *$", stage = 2, check = '(*$1 == 0 || check_pointer(&call, "$", $))' }

anytime("Info_create", "new_info info", { sets = "$info = info_copy(NULL)" })
anytime("Info_create_env", "{int argc}; {char *argv[]}; new_info info", {
    sets = "$info = info_of_environment(call.rank)",
})
anytime("Info_dup", "info_object info; new_info newinfo", { sets = "$newinfo = info_copy($info)" })
anytime("Info_free", "freed_info info", { sets = "info_free($info)" })
anytime("Info_set", "info_object info; key key; value value", { sets = "info_set($info, key, value)" })
anytime("Info_delete", "info_object info; key key", { does = "call_delete_info(&call, $info, key)" })
anytime("Info_get", "info_object info; key key; length valuelen; {char *value}!; int_result flag", {
    sets = "$flag = copy_info_value($info, key, (int64_t)valuelen + 1, value, &valuelen)",
})
anytime("Info_get_string", "info_object info; key key; room buflen; value_result value(buflen); int_result flag", {
    sets = "$flag = copy_info_value($info, key, *buflen, value, buflen)",
})
anytime("Info_get_valuelen", "info_object info; key key; {int *valuelen}!; int_result flag", {
    sets = "$flag = measure_info_value($info, key, valuelen)",
})
anytime("Info_get_nkeys", "info_object info; int_result nkeys", { sets = "$nkeys = (int64_t)$info->entries.count" })
anytime("Info_get_nthkey", "info_object info; int n; {char *key}!", {
    does = "call_get_nth_key(&call, $info, n, key)",
})

return chapter
