-- The environment.

local chapter = require("chapter").new({ "base/version.h", "smpi/api/environment.h" })
local define, query, local_call, anytime = chapter.define, chapter.query, chapter.local_call, chapter.anytime

define("Init", "{int *argc}; {char ***argv}", { does = "call_init(&call, MPI_THREAD_SINGLE)", anytime = true })
define("Init_thread", "{int *argc}; {char ***argv}; int required; int_result provided", {
    does = "call_init(&call, required)", sets = "$provided = call.rank->thread_level", anytime = true,
})
define("Finalize", "", { does = "call_finalize(&call)" })
local_call("Abort", "{MPI_Comm comm}; int errorcode", { sets = "call_abort(&call, errorcode)", anytime = true })
anytime("Initialized", "int_result flag", { sets = "$flag = call.rank->init_stage > RANK_BEFORE_INIT" })
anytime("Finalized", "int_result flag", { sets = "$flag = call.rank->init_stage > RANK_ACTIVE" })
query("Query_thread", "int_result provided", { sets = "$provided = call.rank->thread_level" })
query("Is_thread_main", "int_result flag", { sets = "$flag = process_on_main_thread" })
anytime("Get_version", "int_result version; int_result subversion", {
    sets = "$version = MPI_VERSION, $subversion = MPI_SUBVERSION",
})
anytime("Get_library_version", "{char *version}!; int_result resultlen", {
    sets = "$resultlen = copy_name(version, MPI_MAX_LIBRARY_VERSION_STRING, MAQUETTE_VERSION_TEXT)",
})
local_call("Get_processor_name", "{char *name}!; int_result resultlen", {
    sets = "$resultlen = copy_host_name(call.rank, name)",
})
define("Wtime", "", { value = "double", does = "call_wtime()" })
define("Wtick", "", { value = "double", does = "call_wtick()" })
define("Pcontrol", "{int level}; {...}", { value = "int", does = "MPI_SUCCESS" })
query("Alloc_mem", "{MPI_Aint size}; info info; {void *baseptr}!", {
    does = "call_allocate(&call, size, $info, baseptr)",
})
query("Free_mem", "{void *base}", { sets = "free(base)" })

return chapter
