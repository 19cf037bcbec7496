-- Intercommunicators, and the constructors that only a group takes part in.

local chapter = require("chapter").new({ "smpi/api/groups.h", "smpi/api/intercomms.h" })
local define, query, local_call = chapter.define, chapter.query, chapter.local_call

chapter.kinds.leader = {
    c = "int $", check = 'check_range(&call, "$", $, 0, call.endpoint->comm->size - 1, MPI_ERR_RANK)',
}

query("Comm_remote_size", "intercomm comm; int_result size", { sets = "$size = $comm->comm->peer_count" })
local_call("Comm_remote_group", "intercomm comm; new_group group", {
    sets = "$group = group_ref($comm->comm->remote->group)",
})
define("Intercomm_create", "intracomm local_comm; leader local_leader; {MPI_Comm peer_comm}; int remote_leader; "
    .. "int tag; new_comm newintercomm", {
    does = "call_create_intercomm(&call, local_leader, peer_comm, remote_leader, tag, &$newintercomm)",
})
define("Intercomm_merge", "intercomm intercomm; int high; new_comm newintracomm", {
    sets = "$newintracomm = intercomm_merge($intercomm, high)",
})
define("Comm_create_group", "intracomm comm; group group; send_tag tag; new_comm newcomm", {
    does = "call_assemble(&call, $group, &$newcomm)",
})

return chapter
