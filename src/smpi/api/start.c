/* Takes over the real process before the program's first constructor. */
#include "base/diag.h"
#include "base/handover.h"
#include "base/text.h"
#include "process/libc/interpose.h"
#include "process/objects.h"
#include "smpi/api/diagnosis/checked_run.h"
#include "smpi/api/run.h"

#include <string.h>
#include <unistd.h>

typedef int main_function(int argc, char **argv, char **environment);
typedef void start_hook(void);

int __libc_start_main(main_function *main, int argc, char **argv, start_hook *init,
                      start_hook *fini, start_hook *loader_fini, void *stack_end);

static main_function *program_main;
static const char *mpi_library; /* what the program was linked with, if we have taken it over */

static bool is_mpi_library(const char *name)
{
    static const char *const starts[] = {"libmaquette.so", "libmpich", "libmpi.so",    "libmpifort",
                                         "libmpicxx",      "libmpi_",  "libsimgrid.so"};
    for (size_t i = 0; i < LENGTH(starts); i++)
        if (text_after(name, starts[i]))
            return true;
    return false;
}

static bool is_foreign_library(const char *name)
{
    return is_mpi_library(name) && !text_after(name, "libmaquette.so") && !strstr(name, ".so.12");
}

static bool we_start_the_program(void)
{
    Dl_info theirs;
    Dl_info ours;
    return dladdr(dlsym(RTLD_DEFAULT, "__libc_start_main"), &theirs) &&
           dladdr(&program_main, &ours) && theirs.dli_fbase == ours.dli_fbase;
}

/* The library is linked with -z initfirst, so this runs before the C library has set `environ`,
 * unless we are being opened late. */
__attribute__((constructor)) static void hold_back_the_program(void)
{
    if (environ || !we_start_the_program())
        return;
    mpi_library = objects_find_needed(is_mpi_library);
    if (!mpi_library)
        return;
    memory_exempt_from_leak_checks();
    objects_hold_constructors();
}

static int simulate(int argc, char **argv, char **environment)
{
    (void)environment;
    struct handover handover = handover_receive();
    const char *foreign = objects_find_needed(is_foreign_library);
    struct diag diag = {0};
    if (foreign) {
        diag_error(&diag, COMMAND_LINE, "%s was built for another MPI library (%s)", argv[0],
                   foreign);
        diag_hint(&diag,
                  "install its build for MPICH, or build it again with Maquette's compilers");
    } else if (checked_run_prepare(&diag)) {
        process_end_run(run_program(&(struct program){program_main, argc, argv}, &handover));
    }
    diag_print(&diag);
    return EXIT_BAD_INPUT;
}

INTERPOSED int __libc_start_main(main_function *main, int argc, char **argv, start_hook *init,
                                 start_hook *fini, start_hook *loader_fini, void *stack_end)
{
    program_main = main;
    /* In programs built with glibc before 2.34, `init` would run the constructors. */
    return REAL(__libc_start_main)(mpi_library ? simulate : main, argc, argv,
                                   mpi_library ? NULL : init, fini, loader_fini, stack_end);
}
