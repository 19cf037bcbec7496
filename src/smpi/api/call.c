#include "smpi/api/call.h"

#include "base/handover.h"
#include "base/text.h"

const void *fortran_caller;

void call_refuse_outsider(const char *name)
{
    if (process_resident)
        process_fail(EXIT_RUN_FAILED, text_format("calls %s from a thread other than its main one\n"
                                                  "  hint: Maquette offers MPI_THREAD_FUNNELED",
                                                  name));
    handover_receive(); /* or smpirun would add a vaguer message of its own */
    fprintf(stderr,
            "smpirun: error: %s was called by a program that loaded MPI only after its start, as "
            "Python does, so it cannot be made into ranks\n"
            "  hint: link the executable itself with smpicc, so that it loads MPI when it starts\n",
            name);
    process_end_run(EXIT_BAD_INPUT);
}

int call_fail(struct call *call, int error, const char *format, ...)
{
    memory_free(call->detail);
    va_list arguments;
    va_start(arguments, format);
    call->detail = text_vformat(format, arguments);
    va_end(arguments);
    call->error = error;
    return error;
}

int64_t copy_name(char *to, size_t room, const char *text)
{
    return min_int64(snprintf(to, room, "%s", text), (int64_t)room - 1);
}
