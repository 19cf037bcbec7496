-- Attributes of communicators and datatypes. Those of windows are in their chapter.

local chapter = require("chapter").new({})
local families = require("families")

families.attributes(chapter, "Comm", "comm comm", {
    create_keyval = "Keyval_create", free_keyval = "Keyval_free",
    set_attr = "Attr_put", get_attr = "Attr_get", delete_attr = "Attr_delete",
})
families.attributes(chapter, "Type", "datatype datatype")

return chapter
