-- Collectives.

local chapter = require("chapter").new({ "smpi/api/collectives.h", "smpi/api/point_to_point.h" })
local in_all_forms = require("collective_forms")

chapter.conditions = {
    at_root = "args.comm->rank == root",
    sending = "sendbuf != MPI_IN_PLACE",
    sending_to_root = "sendbuf != MPI_IN_PLACE || args.comm->rank != root",
    receiving_from_root = "recvbuf != MPI_IN_PLACE || args.comm->rank != root",
    exscan_uses_it = "sendbuf == MPI_IN_PLACE || args.comm->rank != 0",
}

local function only(condition, parameters)
    return (parameters:gsub(";", " if " .. condition .. ";"))
end

local function collective(name, parameters, fields)
    local rooted = parameters:find("root root") and ", .root = root" or ""
    local in_place = parameters:find("receiving_from_root") and "recvbuf" or parameters:find("sendbuf") and "sendbuf"
    in_all_forms(chapter, name, parameters .. " comm comm",
        ("call_collective(&call, FORM, COLL_%s, &(struct coll_args){%s%s%s})"):format(
            name:upper(), fields or ".send = $sendbuf, .receive = $recvbuf", rooted,
            in_place and (", .in_place = %s == MPI_IN_PLACE"):format(in_place) or ""))
end

-- One side of a call, such as "const_row sendbuf(sendcount sendtype); count sendcount; datatype sendtype;".
local function side(direction, shape, displacements)
    local text = ({
        vector = "vector @buf(@count @type); count @count; datatype @type;",
        row = "row @buf(@count @type); count @count; datatype @type;",
        blocks = "blocks @buf(@counts # @type); counts @counts(size); displacements #(size); datatype @type;",
        typed_blocks = "typed_blocks @buf(@counts # @types); counts @counts(size); displacements #(size); "
            .. "datatypes @types(size);",
    })[shape]
    return (direction == "send" and "const_" or "") .. text:gsub("@", direction):gsub("#", displacements or "displs")
end

local root = " root root;"
collective("Barrier", "", ".send = blocks_repeating(span_phantom(0)), .receive = blocks_repeating(span_phantom(0))")
collective("Bcast", "vector buffer(count datatype); count count; datatype datatype;" .. root, ".receive = $buffer")
for suffix, shape in pairs({ [""] = "row", v = "blocks" }) do
    collective("Gather" .. suffix,
        only("sending_to_root", side("send", "vector")) .. only("at_root", side("recv", shape)) .. root)
    collective("Scatter" .. suffix,
        only("at_root", side("send", shape)) .. only("receiving_from_root", side("recv", "vector")) .. root)
    collective("Allgather" .. suffix, only("sending", side("send", "vector")) .. side("recv", shape))
end
for suffix, shape in pairs({ [""] = "row", v = "blocks", w = "typed_blocks" }) do
    collective("Alltoall" .. suffix, only("sending", side("send", shape, "sdispls")) .. side("recv", shape, "rdispls"))
end

local function reduction(name, sending, receiving, more)
    collective(name, ("const_vector sendbuf(count datatype) if %s; vector recvbuf(count datatype)%s; "):format(
        sending, receiving and " if " .. receiving or "") .. "count count; datatype datatype; reduction op(datatype);"
        .. (more or ""), ".send = $sendbuf, .receive = $recvbuf, .op = $op")
end
reduction("Reduce", "sending_to_root", "at_root", root)
reduction("Allreduce", "sending")
reduction("Scan", "sending")
reduction("Exscan", "sending", "exscan_uses_it")
for name, counts in pairs({
    Reduce_scatter = { "counts recvcounts(size)", "$recvcounts, 0" },
    Reduce_scatter_block = { "count recvcount", "NULL, recvcount" },
}) do
    in_all_forms(chapter, name, "{const void *sendbuf}; {void *recvbuf}; " .. counts[1]
        .. "; datatype datatype; reduction op(datatype); comm comm",
        "call_reduce_scatter(&call, FORM, sendbuf, recvbuf, " .. counts[2] .. ", $datatype, $op)")
end

return chapter
