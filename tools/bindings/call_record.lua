-- The statement with which an entry point notes its arguments, for the report of a failure. The
-- letters are those of enum argument_kind, in src/smpi/core/call_record.h.

local by_type = {
    MPI_Comm = "c", MPI_Datatype = "d", MPI_Op = "o",
    int = "n", MPI_Aint = "n", MPI_Count = "n", MPI_Offset = "n",
    MPI_Errhandler = "h", MPI_Group = "h", MPI_Info = "h", MPI_Session = "h", MPI_Win = "w",
}

local by_name = {
    dest = "p", source = "s", target_rank = "p", root = "p", tag = "t", sendtag = "t", recvtag = "t",
}

-- Nil for a parameter whose value would tell a reader nothing, such as the address of a result.
local function letter_of(parameter)
    if parameter.kind.type == "struct request_list" then
        return #parameter.uses > 0 and "R" or "r"
    end
    if parameter.kind.c:match("^[const ]*void %*[%w_$]+$") then
        return "a"
    end
    local letter = by_type[parameter.kind.c:match("^([%w_]+) [%w_$]+$")]
    return letter == "n" and by_name[parameter.name] or letter
end

return function(parameters, is_entered)
    local labels, values = {}, {}
    for _, parameter in ipairs(parameters) do
        local letter = letter_of(parameter)
        if letter then
            table.insert(labels, letter .. parameter.name .. " ")
            table.insert(values, "(int64_t)" .. parameter.name)
        end
    end
    return ('    CALL_RECORD(call, %s, "%s", %d, %s);'):format(
        is_entered, table.concat(labels), #values, table.concat(values, ", "))
end
