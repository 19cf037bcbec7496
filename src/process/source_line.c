#include "process/source_line.h"

#include "base/map.h"
#include "base/private_library.h"
#include "base/text.h"
#include "process/images.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
#define DW_FUNCTIONS(F) \
    F(dwfl_begin) F(dwfl_report_elf) F(dwfl_report_end) F(dwfl_build_id_find_debuginfo) \
    F(dwfl_module_addrname) F(dwfl_module_nextcu) F(dwarf_haspc) F(dwarf_getsrc_die) \
    F(dwarf_linesrc) F(dwarf_lineno) F(dwarf_child) F(dwarf_siblingof) F(dwarf_tag) \
    F(dwarf_attr_integrate) F(dwarf_formstring) F(dwarf_formudata) F(dwarf_getsrcfiles) \
    F(dwarf_filesrc)
// clang-format on
PRIVATE_LIBRARY(dw, "libdw.so.1", DW_FUNCTIONS)

enum { MAX_NAME_LENGTH = 160 }; /* a C++ template's can fill a screen */

/* Only on this machine, and not for the C library: its lines tell nothing about the program, and
 * take long to read. */
static int find_separate_lines(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                               const char *file, const char *link, GElf_Word checksum, char **found)
{
    if (text_after(basename(name), "libc.so"))
        return -1;
    return dw.dwfl_build_id_find_debuginfo(module, data, name, base, file, link, checksum, found);
}

/* Each object has a session of its own, since more can be loaded at any time. */
static Dwfl_Module *module_of(const struct link_map *object)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_separate_lines};
    static struct map modules;
    static bool is_missing;
    struct diag diag = {0};
    is_missing = is_missing || !dw_load(&diag);
    diag_print(&diag);
    Dwfl_Module *module = map_get(&modules, (uintptr_t)object);
    Dwfl *session = module || is_missing ? NULL : dw.dwfl_begin(&callbacks);
    if (session) {
        const char *path = *object->l_name ? object->l_name : "/proc/self/exe";
        module = dw.dwfl_report_elf(session, path, path, -1, object->l_addr, true);
        dw.dwfl_report_end(session, NULL, NULL);
        map_set(&modules, (uintptr_t)object, module);
    }
    return module;
}

static const char *readable_name(const char *symbol)
{
    typedef char *demangler(const char *name, char *buffer, size_t *length, int *status);
    demangler *demangle = (demangler *)dlsym(RTLD_DEFAULT, "__cxa_demangle");
    char *demangled =
        demangle && text_after(symbol, "_Z") ? demangle(symbol, NULL, NULL, NULL) : NULL;
    const char *name = demangled ? demangled : symbol;
    /* What follows a dot or an at sign marks a compiler's clone, or a version. */
    size_t length = demangled ? strlen(name) : strcspn(name, ".@");
    bool is_long = length > MAX_NAME_LENGTH;
    char *text =
        text_format("%.*s%s", is_long ? MAX_NAME_LENGTH : (int)length, name, is_long ? "..." : "");
    free(demangled);
    return text;
}

static const char *text_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dw.dwarf_formstring(dw.dwarf_attr_integrate(entry, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dw.dwarf_formudata(dw.dwarf_attr_integrate(entry, name, &attribute), &number);
    return number;
}

static const char *as_compiled(Dwarf_Die *unit, const char *path)
{
    const char *folder = text_attribute(unit, DW_AT_comp_dir);
    const char *rest = folder && path ? text_after(path, folder) : NULL;
    return rest && *rest == '/' ? rest + 1 : path;
}

/* Moves the source's function to a new record of its call of `inlined`. */
static void add_inlined_call(struct source_line *source, Dwarf_Die *unit, Dwarf_Die *inlined)
{
    struct source_line call = *source;
    Dwarf_Files *files = NULL;
    size_t count = 0;
    Dwarf_Word file = number_attribute(inlined, DW_AT_call_file);
    call.file = dw.dwarf_getsrcfiles(unit, &files, &count) == 0 && file < count
                    ? as_compiled(unit, dw.dwarf_filesrc(files, file, NULL, NULL))
                    : NULL;
    call.line = (int)number_attribute(inlined, DW_AT_call_line);
    source->inlined_in = memory_duplicate(&call, sizeof call);
}

/* Visits the functions around the address, outermost first. False if there is none. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's scopes
static bool name_functions(struct source_line *source, Dwarf_Die *unit, Dwarf_Die *scope,
                           Dwarf_Addr address)
{
    Dwarf_Die child;
    for (int end = dw.dwarf_child(scope, &child); !end; end = dw.dwarf_siblingof(&child, &child)) {
        int tag = dw.dwarf_tag(&child);
        bool contains = dw.dwarf_haspc(&child, address) == 1;
        if (contains && (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)) {
            if (tag == DW_TAG_inlined_subroutine)
                add_inlined_call(source, unit, &child);
            const char *mangled = text_attribute(&child, DW_AT_linkage_name);
            const char *name =
                mangled && text_after(mangled, "_Z") ? mangled : text_attribute(&child, DW_AT_name);
            if (name && tag == DW_TAG_subprogram) /* or else the call's record has the old one */
                memory_free((char *)source->function);
            if (name)
                source->function = readable_name(name);
        }
        /* A function's code may lie outside what declares it: a namespace, or another function. */
        if (name_functions(source, unit, &child, address) || contains)
            return true;
    }
    return false;
}

static void read_debugging_information(struct source_line *source, Dwfl_Module *module,
                                       uintptr_t address)
{
    /* libdw's own search needs a table that clang does not write. */
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = NULL;
    do
        unit = dw.dwfl_module_nextcu(module, unit, &bias);
    while (unit && dw.dwarf_haspc(unit, address - bias) != 1);
    Dwarf_Line *line = unit ? dw.dwarf_getsrc_die(unit, address - bias) : NULL;
    if (!line)
        return;
    source->file = as_compiled(unit, dw.dwarf_linesrc(line, NULL, NULL));
    dw.dwarf_lineno(line, &source->line);
    name_functions(source, unit, unit, address - bias);
}

static bool is_runtime(const char *object)
{
    static const char *const starts[] = {"libc.so",     "libm.so",        "libstdc++.so",
                                         "libgcc_s.so", "libgfortran.so", "libasan.so"};
    for (size_t i = 0; i < LENGTH(starts); i++)
        if (text_after(object, starts[i]))
            return true;
    return false;
}

static struct source_line look_up(uintptr_t address)
{
    Dl_info loaded = {0};
    struct link_map *object = NULL;
    if (!dladdr1((void *)address, &loaded, (void **)&object, RTLD_DL_LINKMAP))
        return (struct source_line){text_format("%#lx", address), .object = "no known file"};
    Dwfl_Module *module = module_of(object);
    const char *symbol = module ? dw.dwfl_module_addrname(module, address) : loaded.dli_sname;
    struct source_line source = {symbol ? readable_name(symbol)
                                        : text_format("%#lx", address - object->l_addr),
                                 .object = text_copy(basename(loaded.dli_fname))};
    source.is_runtime = is_runtime(source.object);
    if (module && !source.is_runtime)
        read_debugging_information(&source, module, address);
    return source;
}

const struct source_line *source_line_at(uintptr_t address)
{
    static struct map known;
    address = (uintptr_t)image_to_original((void *)address);
    struct source_line *source = map_get(&known, address);
    if (!source) {
        source = memory_allocate(sizeof *source);
        *source = look_up(address);
        map_set(&known, address, source);
    }
    return source;
}

char *source_line_text(const struct source_line *source)
{
    return source->file ? text_format("%s at %s:%d", source->function, source->file, source->line)
                        : text_format("%s in %s", source->function, source->object);
}

void source_line_append_place(char **text, const struct source_line *source)
{
    if (source->file)
        text_append(text, " at %s:%d", source->file, source->line);
    else
        text_append(text, " from %s", source->function);
}
