-- Errors and their handlers. Those of windows, files and sessions are in their chapters.

local chapter = require("chapter").new({ "smpi/api/error_codes.h" })
local anytime = chapter.anytime

chapter.kinds.code = { c = "int $", check = 'check_error_code(&call, "$", $)' }

anytime("Error_class", "code errorcode; int_result errorclass", {
    sets = "$errorclass = error_class(call.rank, errorcode)",
})
anytime("Error_string", "code errorcode; {char *string}!; int_result resultlen", {
    sets = "$resultlen = copy_error_string(call.rank, errorcode, string)",
})
anytime("Add_error_class", "int_result errorclass", { sets = "$errorclass = add_error_class(call.rank)" })
anytime("Add_error_code", "code errorclass; int_result errorcode", {
    does = "call_add_error_code(&call, errorclass, &$errorcode)",
})
anytime("Add_error_string", "code errorcode; {const char *string}!", {
    does = "call_set_error_string(&call, errorcode, string)",
})
local extension = chapter.with({ timing = "query", anytime = true, prefix = "MPIX_" })
extension("Delete_error_class", "code errorclass", { does = "call_delete_error(&call, errorclass, true)" })
extension("Delete_error_code", "code errorcode", { does = "call_delete_error(&call, errorcode, false)" })
extension("Delete_error_string", "code errorcode", { does = "call_set_error_string(&call, errorcode, NULL)" })
anytime("Errhandler_free", "errhandler_pointer errhandler", {
    does = "call_free_errhandler(&call, $errhandler)", sets = "*errhandler = MPI_ERRHANDLER_NULL",
})
require("families").errhandlers(chapter, "Comm", "comm comm", "$comm->errhandler", {
    create = "Errhandler_create", set = "Errhandler_set", get = "Errhandler_get",
})

return chapter
