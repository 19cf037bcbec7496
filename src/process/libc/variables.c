/* A program may assign the C library's variables, such as stdout and opterr. If the linker has
 * copied them into the executable, they are private with the rest of it. Position-independent code
 * leaves them in the library, so those that it names are made private there. */
#include "process/elf_object.h"
#include "process/libc/libc.h"
#include "process/segments.h"

#include <sys/single_threaded.h>

void variables_privatise(const struct elf_object *executable, const struct elf_object *libc)
{
    const ElfW(Rela) *relocation = NULL;
    for (size_t i = 0; (relocation = elf_relocation(executable, i)); i++) {
        if (ELF64_R_TYPE(relocation->r_info) != R_X86_64_GLOB_DAT)
            continue;
        void *variable = *(void **)(executable->base + relocation->r_offset);
        Dl_info info;
        const ElfW(Sym) *symbol = NULL;
        if (elf_holds_variable(libc, variable) && variable != &__libc_single_threaded &&
            dladdr1(variable, &info, (void **)&symbol, RTLD_DL_SYMENT) && symbol)
            segments_add_small(variable, symbol->st_size);
    }
}
