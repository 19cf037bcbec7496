#include "process/elf_object.h"

#include "base/diag.h"
#include "base/text.h"
#include "process/images.h"
#include "process/segments.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The loader's way to a thread-local block, which it makes on first use; from the ELF TLS ABI. */
struct tls_index {
    unsigned long module, offset;
};
void *__tls_get_addr(struct tls_index *index);

static char *at(const struct elf_object *object, uintptr_t offset)
{
    return (char *)(object->base + offset);
}

const ElfW(Phdr) * elf_header(const struct elf_object *object, uint32_t type)
{
    for (size_t i = 0; i < object->header_count; i++)
        if (object->headers[i].p_type == type)
            return &object->headers[i];
    return NULL;
}

static ElfW(Dyn) * find_entry(const struct elf_object *object, int64_t tag, size_t skipped)
{
    for (ElfW(Dyn) *entry = object->dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag && skipped-- == 0)
            return entry;
    return NULL;
}

bool elf_has_entry(const struct elf_object *object, int64_t tag)
{
    return find_entry(object, tag, 0) != NULL;
}

/* The loader relocates some entries in place and leaves others as offsets. */
static char *entry_address(const struct elf_object *object, int64_t tag)
{
    const ElfW(Dyn) *entry = find_entry(object, tag, 0);
    if (!entry)
        return NULL;
    char *relocated = at(object, entry->d_un.d_ptr - object->base);
    return elf_contains(object, relocated) ? relocated : at(object, entry->d_un.d_ptr);
}

static const char *entry_text(const struct elf_object *object, int64_t tag, size_t skipped)
{
    const ElfW(Dyn) *entry = find_entry(object, tag, skipped);
    return entry ? entry_address(object, DT_STRTAB) + entry->d_un.d_val : NULL;
}

bool elf_mentions(const struct elf_object *object, const char *text)
{
    const char *names = entry_address(object, DT_STRTAB);
    const ElfW(Dyn) *bytes = find_entry(object, DT_STRSZ, 0);
    for (size_t next = 0; names && bytes && next < bytes->d_un.d_val;
         next += strlen(names + next) + 1)
        if (strcasestr(names + next, text))
            return true;
    return false;
}

bool elf_describe(struct elf_object *object, const struct dl_phdr_info *info)
{
    *object = (struct elf_object){info->dlpi_name, info->dlpi_addr, info->dlpi_phdr,
                                  info->dlpi_phnum, .tls_module = info->dlpi_tls_modid};
    const ElfW(Phdr) *dynamic = elf_header(object, PT_DYNAMIC);
    object->dynamic = dynamic ? (ElfW(Dyn) *)at(object, dynamic->p_vaddr) : NULL;
    return dynamic != NULL;
}

static bool header_contains(const struct elf_object *object, const ElfW(Phdr) * header,
                            const void *address)
{
    return (uintptr_t)address - (object->base + header->p_vaddr) < header->p_memsz;
}

bool elf_contains(const struct elf_object *object, const void *address)
{
    elf_each_segment (segment, object)
        if (header_contains(object, segment, address))
            return true;
    return false;
}

bool elf_answers_to(const struct elf_object *object, const char *name)
{
    const char *soname = entry_text(object, DT_SONAME, 0);
    return (soname && text_equals(soname, name)) ||
           text_equals(basename(object->path), basename(name));
}

const char *elf_needed(const struct elf_object *object, size_t position)
{
    return entry_text(object, DT_NEEDED, position);
}

/* The loader protects only the whole pages of the part that is read-only after relocation. */
static bool is_protected(const struct elf_object *object, const char *page)
{
    const ElfW(Phdr) *relro = elf_header(object, PT_GNU_RELRO);
    return relro && header_contains(object, relro, page + PAGE_BYTES - 1);
}

static void overwrite(const struct elf_object *object, uintptr_t *word, uintptr_t value)
{
    char *page = (char *)word - (uintptr_t)word % PAGE_BYTES;
    if (mprotect(page, PAGE_BYTES, PROT_READ | PROT_WRITE) != 0)
        panic("cannot change the loader's tables of %s", object->path);
    *word = value;
    if (is_protected(object, page))
        mprotect(page, PAGE_BYTES, PROT_READ);
}

const ElfW(Rela) * elf_relocation(const struct elf_object *object, size_t position)
{
    static const int64_t tables[][2] = {{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}};
    for (size_t i = 0; i < LENGTH(tables); i++) {
        const ElfW(Dyn) *size = find_entry(object, tables[i][1], 0);
        size_t count = size ? size->d_un.d_val / sizeof(ElfW(Rela)) : 0;
        if (position < count)
            return (const ElfW(Rela) *)entry_address(object, tables[i][0]) + position;
        position -= count;
    }
    return NULL;
}

static const char *symbol_name(const struct elf_object *object, size_t index)
{
    const ElfW(Sym) *symbols = (void *)entry_address(object, DT_SYMTAB);
    return entry_address(object, DT_STRTAB) + symbols[index].st_name;
}

/* The table has a chain for each bucket, whose last hash is odd. It holds every symbol that can be
 * found, and those imports whose address the object has taken. */
bool elf_exports_only(const struct elf_object *object, bool (*test)(const char *name))
{
    const struct {
        uint32_t bucket_count, first_symbol, filter_words, filter_shift;
        uint64_t filter[];
    } *table = (void *)entry_address(object, DT_GNU_HASH);
    if (!table)
        return false;
    const ElfW(Sym) *symbols = (void *)entry_address(object, DT_SYMTAB);
    const uint32_t *buckets = (const uint32_t *)(table->filter + table->filter_words);
    const uint32_t *hashes = buckets + table->bucket_count;
    for (uint32_t bucket = 0; bucket < table->bucket_count; bucket++)
        for (uint32_t i = buckets[bucket]; i != 0;
             i = hashes[i - table->first_symbol] & 1 ? 0 : i + 1)
            if ((symbols[i].st_shndx != SHN_UNDEF || symbols[i].st_value != 0) &&
                !test(symbol_name(object, i)))
                return false;
    return true;
}

/* The place of the next address that the loader has looked up by a name, which it stores. Null
 * after the last. Start with a position of 0. */
static uintptr_t *next_import(const struct elf_object *object, size_t *position, const char **name)
{
    for (const ElfW(Rela) *relocation = NULL; (relocation = elf_relocation(object, *position));) {
        ++*position;
        uint64_t type = ELF64_R_TYPE(relocation->r_info);
        if (type != R_X86_64_GLOB_DAT && type != R_X86_64_JUMP_SLOT && type != R_X86_64_64)
            continue;
        *name = symbol_name(object, ELF64_R_SYM(relocation->r_info));
        return (uintptr_t *)at(object, relocation->r_offset);
    }
    return NULL;
}

bool elf_imports(const struct elf_object *object, const char *prefix)
{
    const char *name = NULL;
    for (size_t position = 0; next_import(object, &position, &name);)
        if (text_after(name, prefix))
            return true;
    return false;
}

void elf_redirect(const struct elf_object *object, const char *name, void *function)
{
    const char *imported = NULL;
    uintptr_t *place = NULL;
    for (size_t position = 0; (place = next_import(object, &position, &imported));)
        if (text_equals(imported, name))
            overwrite(object, place, (uintptr_t)function);
}

/* Zeroes the size of an array of functions, and returns how many it had. */
static size_t take_count(const struct elf_object *object, int64_t size_tag)
{
    ElfW(Dyn) *entry = find_entry(object, size_tag, 0);
    if (!entry)
        return 0;
    size_t count = entry->d_un.d_val / sizeof(void (*)(void));
    overwrite(object, &entry->d_un.d_val, 0);
    return count;
}

void elf_hold_constructors(struct elf_object *object)
{
    object->init_count = take_count(object, DT_INIT_ARRAYSZ);
    object->fini_count = take_count(object, DT_FINI_ARRAYSZ);
}

void elf_run_first_constructor(const struct elf_object *object)
{
    void (**functions)(void) = (void *)entry_address(object, DT_INIT_ARRAY);
    if (object->init_count > 0)
        functions[0]();
}

void elf_run_constructors(const struct elf_object *object, int argc, char **argv)
{
    void (**functions)(int, char **, char **) =
        image_from_original(entry_address(object, DT_INIT_ARRAY));
    for (size_t i = 0; i < object->init_count; i++)
        functions[i](argc, argv, environ);
}

void elf_run_destructors(const struct elf_object *object)
{
    void (**functions)(void) = image_from_original(entry_address(object, DT_FINI_ARRAY));
    for (size_t i = object->fini_count; i > 0; i--)
        functions[i - 1]();
}

char *elf_first_variable(const struct elf_object *object, const ElfW(Phdr) * segment)
{
    enum { RESERVED_GOT_ENTRIES = 3 };
    char *start = at(object, segment->p_vaddr);
    const ElfW(Phdr) *relro = elf_header(object, PT_GNU_RELRO);
    if (relro && header_contains(object, relro, start))
        start = at(object, relro->p_vaddr + relro->p_memsz);

    char *got = entry_address(object, DT_PLTGOT);
    const ElfW(Dyn) *size = find_entry(object, DT_PLTRELSZ, 0);
    if (!got || !size || got > start)
        return start;
    size_t entries = RESERVED_GOT_ENTRIES + size->d_un.d_val / sizeof(ElfW(Rela));
    char *got_end = got + entries * sizeof(void *);
    return got_end > start ? got_end : start;
}

bool elf_holds_variable(const struct elf_object *object, const void *address)
{
    elf_each_segment (segment, object)
        if ((segment->p_flags & PF_W) && header_contains(object, segment, address))
            return (const char *)address >= elf_first_variable(object, segment);
    return false;
}

void elf_privatise_data(const struct elf_object *object)
{
    elf_each_segment (segment, object) {
        char *start = at(object, segment->p_vaddr);
        if (segment->p_flags & PF_W)
            segments_add(elf_first_variable(object, segment), start + segment->p_filesz,
                         start + segment->p_memsz);
    }
}

void elf_privatise_thread_locals(const struct elf_object *object)
{
    const ElfW(Phdr) *header = elf_header(object, PT_TLS);
    if (header && header->p_memsz > 0)
        segments_add_small(__tls_get_addr(&(struct tls_index){object->tls_module, 0}),
                           header->p_memsz);
}
