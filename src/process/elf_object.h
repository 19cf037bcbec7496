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

/* Loops over the headers of its loaded segments, by rising address. */
#define elf_each_segment(segment, object)                                                          \
    for (const ElfW(Phdr) * (segment) = (object)->headers;                                         \
         (segment) < (object)->headers + (object)->header_count; (segment)++)                      \
        if ((segment)->p_type == PT_LOAD)

/* The first of a type, or null. */
const ElfW(Phdr) * elf_header(const struct elf_object *object, uint32_t type);
/* In its dynamic section. */
bool elf_has_entry(const struct elf_object *object, int64_t tag);
/* By position; null after the last. */
const ElfW(Rela) * elf_relocation(const struct elf_object *object, size_t position);
/* Skips what is the same for every process at the start of a writable segment: the part that is
 * read-only after relocation, then the addresses of imported functions. */
char *elf_first_variable(const struct elf_object *object, const ElfW(Phdr) * segment);

bool elf_contains(const struct elf_object *object, const void *address);
/* As against a constant or code. */
bool elf_holds_variable(const struct elf_object *object, const void *address);
/* Whether a DT_NEEDED entry of this name means this object. */
bool elf_answers_to(const struct elf_object *object, const char *name);
/* The object's DT_NEEDED entries by position; null after the last. */
const char *elf_needed(const struct elf_object *object, size_t position);
/* Whether the name of a symbol that it imports or exports has this in it, in any case. */
bool elf_mentions(const struct elf_object *object, const char *text);

/* Whether the test accepts all that others can bind to in it. False if that cannot be told. */
bool elf_exports_only(const struct elf_object *object, bool (*test)(const char *name));
/* Whether it calls a function of another object's whose name starts so. */
bool elf_imports(const struct elf_object *object, const char *prefix);
/* Makes its calls of a function through its table of addresses go to another. */
void elf_redirect(const struct elf_object *object, const char *name, void *function);

/* Keeps the loader from running the object's constructors and destructors. */
void elf_hold_constructors(struct elf_object *object);
void elf_run_first_constructor(const struct elf_object *object);
void elf_run_constructors(const struct elf_object *object, int argc, char **argv);
void elf_run_destructors(const struct elf_object *object);

/* These have the swaps give each process its own copy. */
void elf_privatise_data(const struct elf_object *object);
void elf_privatise_thread_locals(const struct elf_object *object);
