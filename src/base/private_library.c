#include "base/private_library.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

static void *open_privately(const char *soname)
{
    /* Our own dlopen() would give the library to the resident rank. */
    __typeof__(dlopen) *real_dlopen = (__typeof__(dlopen) *)dlsym(RTLD_NEXT, "dlopen");
    /* A deep binding keeps the program's symbols, and our per-rank C library, from the library.
     * Where malloc() is replaced, it would have one allocator free the blocks of another. */
    void *libc = real_dlopen(LIBC_SO, RTLD_NOW | RTLD_NOLOAD);
    bool binds_deeply = libc && dlsym(libc, "malloc") == dlsym(RTLD_DEFAULT, "malloc");
    return real_dlopen(soname, RTLD_NOW | RTLD_LOCAL | (binds_deeply ? RTLD_DEEPBIND : 0));
}

bool private_library_load(const char *soname, const char *const *names, void **table,
                          struct diag *diag)
{
    if (table[0])
        return true;
    void *library = open_privately(soname);
    size_t found = 0;
    while (library && names[found] && (table[found] = dlsym(library, names[found])))
        found++;
    if (!names[found])
        return true;
    table[0] = NULL;
    diag_error(diag, COMMAND_LINE, "cannot load %s", dlerror());
    return diag_hint(diag, "install the package that provides %s", soname);
}
