#include "process/image_safety.h"

#include "base/checkers.h"
#include "base/text.h"

#include <stdio.h>
#include <sys/auxv.h>

/* How the names of the common blocks of mpif.h start. Only their addresses count, and our Fortran
 * entry points take those back to the original. */
#define MPI_COMMONS "mpipriv", "mpifcmb"
/* These look up code addresses, hold those of the common blocks, or give one rank's objects, with
 * any addresses in them, to the others. */
#define UNSUITED_IMPORTS                                                                           \
    "backtrace", "dladdr", "MPI_F_STATUS", "MPI_F08_STATUS", "smpi_shared_set_call"

static bool imports_any(const struct elf_object *object, const char *const *prefixes)
{
    while (*prefixes && !elf_imports(object, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

#define IMPORTS_ANY(object, ...) imports_any(object, (const char *const[]){__VA_ARGS__, NULL})

static bool may_be_exported(const char *name)
{
    static const char *const starts[] = {MPI_COMMONS, "_IO_stdin_used"};
    for (size_t i = 0; i < LENGTH(starts); i++)
        if (text_after(name, starts[i]))
            return true;
    return false;
}

static bool can_be_shifted(const struct elf_object *executable, const ElfW(Rela) * relocation)
{
    /* The loader has made the thread-local block, and would make others, from the original. */
    const ElfW(Phdr) *tls = elf_header(executable, PT_TLS);
    if (tls && relocation->r_offset - tls->p_vaddr < tls->p_filesz)
        return false;
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case R_X86_64_RELATIVE:
    case R_X86_64_IRELATIVE:
    case R_X86_64_64:
    case R_X86_64_GLOB_DAT:
    case R_X86_64_JUMP_SLOT:
    case R_X86_64_DTPMOD64:
    case R_X86_64_DTPOFF64:
    case R_X86_64_TPOFF64:
        return true;
    default:
        return false;
    }
}

bool images_suit_executable(const struct elf_object *executable)
{
    /* What a pre-initialiser has stored is not in any table. */
    static const int64_t unsuited_tags[] = {DT_TEXTREL, DT_REL, DT_RELR, DT_PREINIT_ARRAY};
    bool is_position_independent = executable->base != 0;
    if (!is_position_independent || !elf_exports_only(executable, may_be_exported) ||
        IMPORTS_ANY(executable, UNSUITED_IMPORTS, "dlopen", "dlmopen", "dlsym", "dlvsym", "dlinfo",
                    "dl_iterate_phdr", "_dl_find_object", "__monstartup", "profil"))
        return false;
    for (size_t i = 0; i < LENGTH(unsuited_tags); i++)
        if (elf_has_entry(executable, unsuited_tags[i]))
            return false;
    const ElfW(Rela) *relocation = NULL;
    for (size_t i = 0; (relocation = elf_relocation(executable, i)); i++)
        if (!can_be_shifted(executable, relocation))
            return false;
    return true;
}

bool images_suit_library(const struct elf_object *library)
{
    return !IMPORTS_ANY(library, UNSUITED_IMPORTS, MPI_COMMONS);
}

static bool may_be_traced(void)
{
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return true;
    char line[256];
    bool is_untraced = false;
    while (!is_untraced && fgets(line, sizeof line, status))
        is_untraced = text_equals(line, "TracerPid:\t0\n");
    fclose(status);
    return !is_untraced;
}

bool images_suit_process(void)
{
    /* If the loader was run as a command, /proc/self/exe is the loader. */
    return getauxval(AT_BASE) != 0 && !checker_is_sanitizer() && !checker_is_valgrind() &&
           !may_be_traced();
}
