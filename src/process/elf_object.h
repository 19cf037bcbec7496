/* One loaded executable or shared library, as its program headers and dynamic section tell it. */
#pragma once

#include "base/util.h"

#include <link.h>

struct elf_object {
    const char *path; /* empty for the executable */
    uintptr_t base;
    const ElfW(Phdr) * headers;
    size_t header_count;
    ElfW(Dyn) * dynamic;
    size_t tls_module;
    size_t init_count, fini_count; /* what elf_hold_constructors() hid from the loader */
};

/* False for an object without a dynamic section. */
bool elf_describe(struct elf_object *object, const struct dl_phdr_info *info);

bool elf_contains(const struct elf_object *object, const void *address);
/* Whether a DT_NEEDED entry of this name means this object. */
bool elf_answers_to(const struct elf_object *object, const char *name);
/* The object's DT_NEEDED entries by position; null after the last. */
const char *elf_needed(const struct elf_object *object, size_t position);
/* Whether the name of a symbol that it imports or exports has this in it, in any case. */
bool elf_mentions(const struct elf_object *object, const char *text);

/* Whether it calls a function of another object's whose name starts so. */
bool elf_imports(const struct elf_object *object, const char *prefix);
/* Makes its calls of a function through its table of addresses go to another. */
void elf_redirect(const struct elf_object *object, const char *name, void *function);

/* Keeps the loader from running the object's constructors and destructors. */
void elf_hold_constructors(struct elf_object *object);
void elf_run_first_constructor(const struct elf_object *object);
void elf_run_constructors(const struct elf_object *object, int argc, char **argv);
void elf_run_destructors(const struct elf_object *object);

/* Makes its writable data and its thread-local block private to each process. */
void elf_privatise(const struct elf_object *object);
