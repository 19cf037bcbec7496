-- Errors and their handlers.

local chapter = require("chapter").new({ "smpi/api/errors.h" })
local query, local_call, anytime = chapter.query, chapter.local_call, chapter.anytime

anytime("Error_class", "int errorcode; int_result errorclass", {
    does = "check_error_code(&call, errorcode)", sets = "$errorclass = errorcode",
})
anytime("Error_string", "int errorcode; {char *string}!; int_result resultlen", {
    does = "check_error_code(&call, errorcode)",
    sets = "$resultlen = copy_name(string, MPI_MAX_ERROR_STRING, error_description(errorcode))",
})
local_call("Comm_create_errhandler", "{MPI_Comm_errhandler_function *function}!; new_errhandler errhandler", {
    sets = "$errhandler = errhandler_create(function)", aliases = { "Errhandler_create" },
})
local_call("Comm_set_errhandler", "comm comm; errhandler errhandler", {
    sets = "errhandler_attach($comm, $errhandler)", aliases = { "Errhandler_set" },
})
local_call("Comm_get_errhandler", "comm comm; new_errhandler errhandler", {
    sets = "$errhandler = errhandler_of($comm)", aliases = { "Errhandler_get" },
})
local_call("Errhandler_free", "errhandler_pointer errhandler", {
    sets = "errhandler_unref($errhandler), *errhandler = MPI_ERRHANDLER_NULL",
})
query("Comm_call_errhandler", "comm comm; int errorcode", { sets = "call_raise(&call, errorcode)" })

return chapter
