-- Sends, receives and probes.

local chapter = require("chapter").new({ "smpi/api/point_to_point.h" })
local define, local_call, poll = chapter.define, chapter.local_call, chapter.poll

local sent = "const_buffer buf(count datatype); count count; datatype datatype; target dest; send_tag tag; comm comm"
local received = "buffer buf(count datatype); count count; datatype datatype; "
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
define("Sendrecv", [[const_buffer sendbuf(sendcount sendtype); count sendcount; datatype sendtype; target dest;
        send_tag sendtag; buffer recvbuf(recvcount recvtype); count recvcount; datatype recvtype; source source;
        receive_tag recvtag; comm comm; status status]], {
    sets = [[$status = message_exchange($comm, CHANNEL_PROGRAM, &$sendbuf, dest, sendtag, &$recvbuf, source, recvtag),
        call_judge(&call, &$status)]],
})
define("Sendrecv_replace", received .. [[target dest; send_tag sendtag; source source; receive_tag recvtag;
        comm comm; status status]], {
    does = "call_replace(&call, &$buf, dest, sendtag, source, recvtag, &$status)",
})
local_call("Buffer_attach", "{void *buffer}; count size", { does = "call_attach_buffer(&call, buffer, size)" })
local_call("Buffer_detach", "{void *buffer_addr}!; count_result size", {
    sets = "$size = call_detach_buffer(&call, buffer_addr)",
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
