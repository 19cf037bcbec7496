-- Spawning ranks, and connecting those that share no communicator.

local chapter = require("chapter").new({ "smpi/api/ports.h", "smpi/api/spawn.h" })
local define, query, local_call = chapter.define, chapter.query, chapter.local_call

chapter.kinds.root = { c = "int $", check = 'check_range(&call, "$", $, 0, $size - 1, MPI_ERR_ROOT)', stage = 0.5 }
chapter.conditions.at_root = "args.comm->rank == root"

local spawned = "root root; intracomm comm; new_comm intercomm; {int array_of_errcodes[]}"
define("Comm_spawn", "{const char *command}; {char *argv[]}; int maxprocs; {MPI_Info info}; " .. spawned, {
    does = [[call_spawn(&call, (struct spawn_order){1, &command, &argv, &maxprocs, &info}, root, &$intercomm,
        array_of_errcodes)]],
})
define("Comm_spawn_multiple", [[int count; {char *array_of_commands[]}; {char **array_of_argv[]};
    {const int array_of_maxprocs[]}; {const MPI_Info array_of_info[]}; ]] .. spawned, {
    does = [[call_spawn(&call, (struct spawn_order){count, (const char *const *)array_of_commands, array_of_argv,
        array_of_maxprocs, array_of_info, true}, root, &$intercomm, array_of_errcodes)]],
})
query("Comm_get_parent", "{MPI_Comm *parent}!", { sets = "*parent = parent_handle(&call)" })

local_call("Open_port", "info info; {char *port_name}!", { sets = "call_open_port(&call, port_name)" })
define("Close_port", "{const char *port_name}", { does = "call_close_port(&call, port_name)" })
local at_port = "{const char *port_name}; info info if at_root; root root; intracomm comm; new_comm newcomm"
define("Comm_accept", at_port, { does = "call_accept(&call, port_name, root, &$newcomm)" })
define("Comm_connect", at_port, { does = "call_connect(&call, port_name, $info, root, &$newcomm)" })
define("Comm_join", "int fd; new_comm intercomm", { does = "call_join(&call, fd, &$intercomm)" })
define("Comm_disconnect", "freed_comm comm", { sets = "call_disconnect(&call)" })

local service = "{const char *service_name}!; info info; "
for name, verb in pairs({ Publish_name = "publish", Unpublish_name = "unpublish" }) do
    define(name, service .. "{const char *port_name}!", {
        does = ("call_%s(&call, service_name, port_name)"):format(verb),
    })
end
define("Lookup_name", service .. "{char *port_name}!", { does = "call_look_up(&call, service_name, port_name)" })

return chapter
