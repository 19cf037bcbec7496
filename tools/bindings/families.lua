-- The functions that several kinds of object have alike. `name` is as in "Comm" of MPI_Comm_get_attr, and
-- `object` is the parameter that gives one, as in "comm comm".

local families = {}

-- `slot` is the object's `struct errhandler *`, as in "$comm->errhandler". The object's check must have
-- set the call's endpoint or its scope.
function families.errhandlers(chapter, name, object, slot, aliases)
    local kind = "HANDLE_" .. name:upper()
    local function define(verb, parameters, entry)
        entry.aliases = aliases and aliases[verb] and { aliases[verb] }
        entry.anytime = name == "Session"
        chapter.local_call(("%s_%s_errhandler"):format(name, verb), parameters, entry)
    end
    local callback = name:lower() .. "_errhandler_fn"
    define("create", ("{MPI_%s_errhandler_function *%s}!; new_errhandler errhandler"):format(name, callback), {
        sets = ("$errhandler = errhandler_create(%s, (any_function *)%s)"):format(kind, callback),
    })
    define("set", object .. "; errhandler errhandler", {
        does = ("call_set_errhandler(&call, %s, &%s, $errhandler)"):format(kind, slot),
    })
    define("get", object .. "; new_errhandler errhandler", {
        sets = ("$errhandler = errhandler_or_default(call.rank, %s)"):format(slot),
    })
    define("call", object .. "; int errorcode", { sets = "call_raise(&call, errorcode)" })
end

function families.attributes(chapter, name, object, aliases)
    local words = {
        Name = name, name = name:lower(), object = object, handle = object:match("%S+$"),
        kind = name == "Type" and "HANDLE_DATATYPE" or "HANDLE_" .. name:upper(),
    }
    local function define(suffix, parameters, verb, work)
        work = work:gsub("<(%a+)>", words)
        chapter.local_call(name .. "_" .. suffix, (parameters:gsub("<(%a+)>", words)), {
            [verb] = work, aliases = aliases and { aliases[suffix] },
            in_fortran = work:find("_POINTER") and {
                { [verb] = work:gsub("_POINTER", "_ADDRESS") },
                aliases and { [verb] = work:gsub("_POINTER", "_INTEGER"), name = aliases[suffix] },
            },
        })
    end
    define("create_keyval", [[{MPI_<Name>_copy_attr_function *<name>_copy_attr_fn};
        {MPI_<Name>_delete_attr_function *<name>_delete_attr_fn}; int_result <name>_keyval; {void *extra_state}]],
        "sets", [[$<name>_keyval = keyval_create(&call, <kind>, ATTRIBUTE_POINTER, (any_function *)<name>_copy_attr_fn,
        (any_function *)<name>_delete_attr_fn, (intptr_t)extra_state)]])
    define("free_keyval", "{int *<name>_keyval}!", "does", "call_free_keyval(&call, <kind>, <name>_keyval)")
    define("set_attr", "<object>; int <name>_keyval; {void *attribute_val}", "does",
        "call_set_attribute(&call, <handle>, <name>_keyval, ATTRIBUTE_POINTER, (intptr_t)attribute_val)")
    define("get_attr", "<object>; int <name>_keyval; {void *attribute_val}!; int_result flag", "does",
        "call_get_attribute(&call, <handle>, <name>_keyval, ATTRIBUTE_POINTER, attribute_val, &$flag)")
    define("delete_attr", "<object>; int <name>_keyval", "does",
        "call_delete_attribute(&call, <handle>, <name>_keyval)")
end

return families
