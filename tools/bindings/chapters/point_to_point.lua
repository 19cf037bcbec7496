-- Sends, receives and probes.

local chapter = require("chapter").new({ "smpi/api/buffered.h", "smpi/api/partitions.h", "smpi/api/point_to_point.h" })
local define, local_call, poll = chapter.define, chapter.local_call, chapter.poll

-- As in MPICH, an empty message needs no type.
chapter.kinds.element_type = {
    c = chapter.kinds.datatype.c, type = chapter.kinds.datatype.type,
    check = 'check_datatype(&call, "$", $ == MPI_DATATYPE_NULL && $1 == 0 ? MPI_BYTE : $, &args.$)',
}

local sent = [[const_buffer buf(count datatype); count count; element_type datatype(count); target dest; send_tag tag;
    comm comm]]
local received = "buffer buf(count datatype); count count; element_type datatype(count); "
local envelope = "source source; receive_tag tag; comm comm"

for letter, kind in pairs({ [""] = "STANDARD", s = "SYNCHRONOUS", b = "BUFFERED", r = "STANDARD" }) do
    local name = (letter .. "send"):gsub("^.", string.upper)
    local arguments = ("&call, SEND_%s, &$buf, dest, tag"):format(kind)
    define(name, sent, { does = "call_send(" .. arguments .. ")" })
    define("I" .. name:lower(), sent .. "; new_request request", { does = "call_post(" .. arguments .. ", &$request)" })
    local_call(name .. "_init", sent .. "; new_request request", {
        sets = "$request = call_prepare(" .. arguments .. ")",
    })
end
define("Recv", received .. envelope .. "; status status", {
    sets = "$status = message_receive($comm, CHANNEL_PROGRAM, &$buf, source, tag), call_judge(&call, &$status)",
})
define("Irecv", received .. envelope .. "; new_request request", {
    does = "call_post(&call, REQUEST_RECEIVE, &$buf, source, tag, &$request)",
})
local_call("Recv_init", received .. envelope .. "; new_request request", {
    sets = "$request = call_prepare(&call, REQUEST_RECEIVE, &$buf, source, tag)",
})
local exchanged = [[const_buffer sendbuf(sendcount sendtype); count sendcount; element_type sendtype(sendcount);
    target dest; send_tag sendtag; buffer recvbuf(recvcount recvtype); count recvcount;
    element_type recvtype(recvcount); source source; receive_tag recvtag; comm comm; ]]
local replaced = received .. "target dest; send_tag sendtag; source source; receive_tag recvtag; comm comm; "
define("Sendrecv", exchanged .. "status status", {
    sets = [[$status = message_exchange($comm, CHANNEL_PROGRAM, &$sendbuf, dest, sendtag, &$recvbuf, source, recvtag),
        call_judge(&call, &$status)]],
})
define("Sendrecv_replace", replaced .. "status status", {
    does = "call_replace(&call, &$buf, dest, sendtag, source, recvtag, &$status)",
})
define("Isendrecv", exchanged .. "new_request request", {
    sets = "$request = call_post_exchange(&call, &$sendbuf, dest, sendtag, &$recvbuf, source, recvtag)",
})
define("Isendrecv_replace", replaced .. "new_request request", {
    sets = "$request = call_post_exchange(&call, &$buf, dest, sendtag, &$buf, source, recvtag)",
})
local_call("Buffer_attach", "{void *buffer}; count size", { does = "call_attach_buffer(&call, buffer, size)" })
define("Buffer_detach", "{void *buffer_addr}!; count_result size", {
    sets = "$size = call_detach_buffer(&call, buffer_addr)",
})

chapter.kinds.partition_count = { c = "MPI_Count $", check = chapter.kinds.count.check }
chapter.kinds.partitions = { c = "int $[]", type = "const int64_t *", check = chapter.kinds.ranks.check, stage = 2 }
for name, side in pairs({ send = { "const_buffer", "dest", "true" }, recv = { "buffer", "source", "false" } }) do
    local_call("P" .. name .. "_init", ([[%s buf(count datatype); length partitions; partition_count count;
            datatype datatype; target %s; send_tag tag; comm comm; info info; new_request request]])
        :format(side[1], side[2]), {
        does = ("call_prepare_partitioned(&call, %s, &$buf, partitions, %s, tag, &$request)"):format(side[3], side[2]),
    })
end
define("Pready", "int partition; request request", {
    does = "call_make_ready(&call, $request, NULL, partition, partition)",
})
define("Pready_range", "int partition_low; int partition_high; request request", {
    does = "call_make_ready(&call, $request, NULL, partition_low, partition_high)",
})
define("Pready_list", "length length; partitions array_of_partitions(length); request request", {
    does = "call_make_ready(&call, $request, $array_of_partitions, 0, length - 1)",
})
poll("Parrived", "{MPI_Request request}; int partition; int_result flag", {
    does = "call_test_partition(&call, request, partition, &$flag)",
})

define("Probe", envelope .. "; status status", { sets = "call_probe(&call, source, tag, BLOCKING, NULL, &$status)" })
poll("Iprobe", envelope .. "; int_result flag; status status", {
    sets = "$flag = call_probe(&call, source, tag, NONBLOCKING, NULL, &$status)",
})
define("Mprobe", envelope .. "; new_message message; status status", {
    sets = "call_probe(&call, source, tag, BLOCKING, &$message, &$status)",
})
poll("Improbe", envelope .. "; int_result flag; probed_message message(flag); status status", {
    sets = "$flag = call_probe(&call, source, tag, NONBLOCKING, &$message, &$status)",
})
define("Mrecv", received .. "freed_message message; status status", {
    does = "call_receive_matched(&call, &$buf, $message, &$status)",
})
define("Imrecv", received .. "freed_message message; new_request request", {
    sets = "$request = call_post_matched(&call, &$buf, $message)",
})

return chapter
