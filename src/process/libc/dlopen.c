/* Libraries opened at run time. Each is loaded once, for good; each process that opens it runs its
 * constructors on its own copy of its data. */
#include "base/checkers.h"
#include "base/diag.h"
#include "base/text.h"
#include "process/images.h"
#include "process/libc/libc.h"
#include "process/objects.h"
#include "process/roster.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Thread_local bool is_opening;

/* Every library's _init() calls this profiling hook, if it exists. That is the one moment when
 * new libraries are relocated and none of their constructors has run. Our own _init()
 * calls it too, before any sanitizer has started. */
void __gmon_start__(void);

INTERPOSED NOT_SANITIZED void __gmon_start__(void)
{
    if (is_opening)
        objects_adopt_new(true);
}

static Dl_serinfo *search_path_of(void *object)
{
    Dl_serinfo size;
    if (dlinfo(object, RTLD_DI_SERINFOSIZE, &size) != 0)
        return memory_zeroed(1, sizeof size);
    Dl_serinfo *path = memory_zeroed(1, size.dls_size + sizeof size);
    *path = size;
    dlinfo(object, RTLD_DI_SERINFO, path);
    return path;
}

static bool lists(const Dl_serinfo *path, const char *directory)
{
    const Dl_serpath *entries = path->dls_serpath;
    for (unsigned i = 0; i < path->dls_cnt; i++)
        if (text_equals(entries[i].dls_name, directory))
            return true;
    return false;
}

static void *object_at(const void *address)
{
    Dl_info info;
    void *object = NULL;
    return dladdr1(address, &info, &object, RTLD_DL_LINKMAP) ? object : NULL;
}

/* Walks the caller's search path as far as it has directories that ours lacks. */
static char *search_for(const char *name, void *caller)
{
    Dl_serinfo *ours = search_path_of(object_at(&roster));
    Dl_serinfo *theirs = search_path_of(caller);
    const Dl_serpath *entries = theirs->dls_serpath;
    unsigned count = theirs->dls_cnt;
    while (count > 0 && lists(ours, entries[count - 1].dls_name))
        count--;
    char *found = NULL;
    for (unsigned i = 0; i < count && !found; i++) {
        found = text_format("%s/%s", entries[i].dls_name, name);
        if (access(found, F_OK) != 0) {
            memory_free(found);
            found = NULL;
        }
    }
    memory_free(ours);
    memory_free(theirs);
    return found;
}

/* The loader would take us for the caller, and miss the caller's RUNPATH and $ORIGIN. Returns the
 * path that these give, or null. */
static char *path_for_caller(const char *name, const void *return_address)
{
    struct link_map *caller = object_at(image_to_original(return_address));
    if (!caller)
        return NULL;
    if (!strchr(name, '/'))
        return search_for(name, caller);
    const char *rest = text_after(name, "$ORIGIN");
    if (!rest &&
        !(rest = text_after(name, "${ORIGIN}"))) /* the loader knows a library by its path's text */
        return *name != '/' && process_resident ? realpath(name, NULL) : NULL;
    char *file = realpath(*caller->l_name ? caller->l_name : "/proc/self/exe", NULL);
    char *path = file ? text_beside(file, rest) : NULL;
    free(file);
    return path;
}

static void *open_for_process(const char *name, int mode)
{
    objects_adopt_new(false);
    is_opening = true;
    /* A deep binding would go straight to the C library, past all our replacements. */
    void *handle = REAL(dlopen)(name, (mode & ~RTLD_DEEPBIND) | RTLD_NODELETE);
    is_opening = false;
    struct link_map *library = NULL;
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &library) != 0)
        return handle;
    if (objects_adopt_new(true) > 0 && roster.count > 1) {
        process_fail(
            EXIT_RUN_FAILED,
            text_format("opened %s, whose constructors cannot run for each rank: it has no _init\n"
                        "  hint: link that library without -nostartfiles and -nostdlib",
                        name));
    }
    objects_construct_library(library->l_ld);
    return handle;
}

INTERPOSED void *dlopen(const char *file, int mode)
{
    if (!file)
        return REAL(dlopen)(file, mode);
    char *path = path_for_caller(file, __builtin_return_address(0));
    const char *name = path ? path : file;
    void *handle = process_resident ? open_for_process(name, mode) : REAL(dlopen)(name, mode);
    memory_free(path);
    return handle;
}
