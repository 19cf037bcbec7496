#include "process/folded_malloc.h"

#include "process/folded_memory.h"

#include <dlfcn.h>
#include <errno.h>

static size_t threshold; /* 0 while this is off */

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void (*free)(void *);
} real;

/* An executable that takes a function's address lends it its own stub, which we redirect. */
static void *definition_of(const char *name)
{
    Dl_info info;
    const ElfW(Sym) *symbol = NULL;
    void *first = dlsym(RTLD_DEFAULT, name);
    bool is_defined = dladdr1(first, &info, (void **)&symbol, RTLD_DL_SYMENT) && symbol &&
                      symbol->st_shndx != SHN_UNDEF;
    return is_defined ? first : dlsym(RTLD_NEXT, name);
}

void folded_malloc_from(size_t bytes)
{
    threshold = bytes;
    real.malloc = definition_of("malloc");
    real.calloc = definition_of("calloc");
    real.realloc = definition_of("realloc");
    real.free = definition_of("free");
}

static void *allocate(size_t bytes)
{
    if (bytes < threshold || !process_resident)
        return real.malloc(bytes);
    void *memory = folded_allocate(process_resident, bytes);
    if (!memory)
        errno = ENOMEM;
    return memory;
}

static void *allocate_array(size_t count, size_t item_bytes)
{
    size_t bytes = 0;
    bool is_folded = !__builtin_mul_overflow(count, item_bytes, &bytes) && bytes >= threshold;
    return is_folded && process_resident ? allocate(bytes) : real.calloc(count, item_bytes);
}

static void release(void *memory)
{
    if (folded_contains(memory))
        folded_free(process_resident, memory);
    else
        real.free(memory);
}

/* A block that has contents keeps them, however large it grows. */
static void *resize(void *memory, size_t bytes)
{
    if (!folded_contains(memory))
        return real.realloc(memory, bytes);
    void *resized = bytes > 0 ? allocate(bytes) : NULL;
    if (resized || bytes == 0)
        release(memory);
    return resized;
}

static bool calls_mpi(const struct elf_object *object)
{
    return elf_imports(object, "MPI_") || elf_imports(object, "mpi_");
}

void folded_malloc_redirect(const struct elf_object *object)
{
    if (threshold == 0)
        return;
    bool folds = (!*object->path || calls_mpi(object)) && !elf_contains(object, &threshold);
    elf_redirect(object, "malloc", folds ? allocate : real.malloc);
    elf_redirect(object, "calloc", folds ? allocate_array : real.calloc);
    elf_redirect(object, "realloc", resize);
    elf_redirect(object, "free", release);
}
