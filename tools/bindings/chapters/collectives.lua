-- Collectives: on intracommunicators, on intercommunicators, and among neighbours.

local chapter = require("chapter").new({ "smpi/api/collectives.h", "smpi/api/point_to_point.h" })
local in_all_forms = require("collective_forms")

chapter.kinds.byte_displacements = setmetatable({ large = false }, { __index = chapter.kinds.addresses })
chapter.kinds.root = { c = "int $", check = 'check_root(&call, "$", $)', stage = 0.5 }
-- MPI_IN_PLACE means nothing on an intercommunicator: there the buffer is checked, and refused.
chapter.conditions = {
    at_root = "is_root(args.comm, root)",
    taking_part = "root != MPI_PROC_NULL",
    sending = "sendbuf != MPI_IN_PLACE || args.comm->comm->remote",
    sending_to_root = "is_served_by_root(args.comm, root, sendbuf)",
    receiving_from_root = "is_served_by_root(args.comm, root, recvbuf)",
    exscan_uses_it = "sendbuf == MPI_IN_PLACE || sendbuf == recvbuf || args.comm->rank != 0",
}

local function only(condition, parameters)
    return (parameters:gsub(";", " if " .. condition .. ";"))
end

local function collective(name, parameters, fields, comm)
    local rooted = parameters:find("root root") and ", .root = root" or ""
    local in_place = parameters:find("receiving_from_root") and "recvbuf" or parameters:find("sendbuf") and "sendbuf"
    in_all_forms(chapter, name, ("%s %s comm"):format(parameters, comm or "comm"),
        ("call_collective(&call, FORM, COLL_%s, &(struct coll_args){%s%s%s})"):format(
            name:upper(), fields or ".send = $sendbuf, .receive = $recvbuf", rooted,
            in_place and (", .in_place = %s == MPI_IN_PLACE"):format(in_place) or ""))
end

-- One side of a call, such as "const_row sendbuf(sendcount sendtype N); count sendcount; datatype sendtype;",
-- where N is the number of blocks.
local function side(direction, shape, displacements, blocks)
    local text = ({
        vector = "vector @buf(@count @type); count @count; datatype @type;",
        row = "row @buf(@count @type N); count @count; datatype @type;",
        blocks = "blocks @buf(@counts # @type N); counts @counts(N); displacements #(N); datatype @type;",
        typed_blocks = "typed_blocks @buf(@counts # @types N); counts @counts(N); displacements #(N); "
            .. "datatypes @types(N);",
    })[shape]
    return (direction == "send" and "const_" or "") .. text:gsub("[@#N]", {
        ["@"] = direction, ["#"] = displacements or "displs", N = blocks or "peers",
    })
end

local function among_neighbours(name, send, receive)
    in_all_forms(chapter, "Neighbor_" .. name, send .. receive .. " comm_with_topology comm(ANY_TOPOLOGY)",
        "call_among_neighbours(&call, FORM, $sendbuf, $recvbuf)")
end

local root = " root root;"
collective("Barrier", "", ".send = blocks_repeating(span_phantom(0)), .receive = blocks_repeating(span_phantom(0))")
collective("Bcast", only("taking_part", "vector buffer(count datatype); count count; datatype datatype;") .. root,
    ".receive = $buffer")
for suffix, shape in pairs({ [""] = "row", v = "blocks" }) do
    collective("Gather" .. suffix,
        only("sending_to_root", side("send", "vector")) .. only("at_root", side("recv", shape)) .. root)
    collective("Scatter" .. suffix,
        only("at_root", side("send", shape)) .. only("receiving_from_root", side("recv", "vector")) .. root)
    collective("Allgather" .. suffix, only("sending", side("send", "vector")) .. side("recv", shape))
    among_neighbours("allgather" .. suffix, side("send", "vector"), side("recv", shape, nil, "indegree"))
end
for suffix, shape in pairs({ [""] = "row", v = "blocks", w = "typed_blocks" }) do
    collective("Alltoall" .. suffix, only("sending", side("send", shape, "sdispls")) .. side("recv", shape, "rdispls"))
    local send, receive = side("send", shape, "sdispls", "outdegree"), side("recv", shape, "rdispls", "indegree")
    local kind = suffix == "w" and "byte_displacements" or "displacements"
    among_neighbours("alltoall" .. suffix, send:gsub("displacements", kind), (receive:gsub("displacements", kind)))
end

local function reduction(name, sending, receiving, comm)
    local parameters = "count count; datatype datatype; reduction op(datatype);"
    collective(name, ("const_vector sendbuf(count datatype) if %s; vector recvbuf(count datatype)%s; %s"):format(
        sending, receiving and " if " .. receiving or "",
        name == "Reduce" and only("taking_part", parameters) .. root or parameters),
        ".send = $sendbuf, .receive = $recvbuf, .op = $op", comm)
end
reduction("Reduce", "sending_to_root", "at_root")
reduction("Allreduce", "sending")
reduction("Scan", "sending", nil, "intracomm")
reduction("Exscan", "sending", "exscan_uses_it", "intracomm")
for name, counts in pairs({
    Reduce_scatter = { "counts recvcounts(size)", "$recvcounts, 0" },
    Reduce_scatter_block = { "count recvcount", "NULL, recvcount" },
}) do
    in_all_forms(chapter, name, "{const void *sendbuf}; {void *recvbuf}; " .. counts[1]
        .. "; datatype datatype; reduction op(datatype); comm comm",
        "call_reduce_scatter(&call, FORM, sendbuf, recvbuf, " .. counts[2] .. ", $datatype, $op)")
end

return chapter
