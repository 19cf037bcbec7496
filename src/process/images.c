#include "process/images.h"

#include "base/vector.h"
#include "process/large_segment.h"
#include "process/libc/interpose.h"
#include "process/roster.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* An eighth of Linux's default limit, which stacks and folded memory draw on too. */
enum { MAX_MAPPINGS = 8192 };

struct images images;

/* Offsets from the executable's base. */
typedef VECTOR(size_t) offset_list;

struct plan {
    const struct elf_object *elf;
    int file;
    size_t bytes, alignment, mappings;
    offset_list changed_pages; /* since the file was mapped */
    offset_list addresses;     /* the words that point into the executable */
};

static size_t page_start(size_t offset)
{
    return offset - offset % PAGE_BYTES;
}

static const char *end_of(const struct elf_object *elf, const ElfW(Phdr) * segment)
{
    return (const char *)(elf->base + segment->p_vaddr + segment->p_memsz);
}

/* Null if it has none, or several: a small one would be missed by process_digest(). */
static const ElfW(Phdr) * segment_of_variables(const struct elf_object *elf)
{
    const ElfW(Phdr) *found = NULL;
    int count = 0;
    elf_each_segment (segment, elf)
        if ((segment->p_flags & PF_W) && elf_first_variable(elf, segment) < end_of(elf, segment)) {
            found = segment;
            count++;
        }
    return count == 1 ? found : NULL;
}

static struct plan plan_for(const struct elf_object *elf)
{
    /* Two mappings are for what is protected after relocation, and for the zeros. */
    struct plan plan = {elf, .alignment = PAGE_BYTES, .mappings = 2};
    elf_each_segment (segment, elf) {
        bool follows_gap = page_start(segment->p_vaddr) > plan.bytes;
        plan.mappings += follows_gap ? 2 : 1;
        plan.bytes = round_up(segment->p_vaddr + segment->p_memsz, PAGE_BYTES);
        plan.alignment = (size_t)max_int64((int64_t)plan.alignment, (int64_t)segment->p_align);
    }
    return plan;
}

bool images_are_worthwhile(const struct elf_object *executable)
{
    const ElfW(Phdr) *segment = segment_of_variables(executable);
    return roster.count > 1 && segment &&
           end_of(executable, segment) - elf_first_variable(executable, segment) >
               (ptrdiff_t)MAX_COPIED_PAGES * PAGE_BYTES &&
           plan_for(executable).mappings * (size_t)roster.count <= MAX_MAPPINGS;
}

/* Over zeroed pages, which remain where the file has no part. */
static bool map_file(const struct plan *plan, char *image)
{
    elf_each_segment (segment, plan->elf) {
        int access = (segment->p_flags & PF_R ? PROT_READ : 0) |
                     (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                     (segment->p_flags & PF_X ? PROT_EXEC : 0);
        size_t start = page_start(segment->p_vaddr);
        if (segment->p_filesz > 0 &&
            mmap(image + start, segment->p_vaddr + segment->p_filesz - start, access,
                 MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, plan->file,
                 (off_t)page_start(segment->p_offset)) == MAP_FAILED)
            return false;
    }
    return true;
}

/* `fresh` is an image as the file has it. */
static void find_changed_pages(struct plan *plan, const char *fresh)
{
    char *original = (char *)plan->elf->base;
    elf_each_segment (segment, plan->elf) {
        if (!(segment->p_flags & PF_W))
            continue;
        size_t start = page_start(segment->p_vaddr);
        size_t bytes = round_up(segment->p_vaddr + segment->p_memsz - start, PAGE_BYTES);
        unsigned char *in_memory = memory_allocate(bytes / PAGE_BYTES);
        bool knows = mincore(original + start, bytes, in_memory) == 0;
        for (size_t page = start; page < start + bytes; page += PAGE_BYTES) {
            bool may_differ = page < segment->p_vaddr + segment->p_filesz || !knows ||
                              (in_memory[(page - start) / PAGE_BYTES] & 1);
            if (may_differ && memcmp(original + page, fresh + page, PAGE_BYTES) != 0)
                vector_push(&plan->changed_pages, page);
        }
        memory_free(in_memory);
    }
}

/* A packed structure may hold an address anywhere. */
typedef uintptr_t unaligned_word __attribute__((aligned(1)));

static void find_addresses(struct plan *plan)
{
    const ElfW(Rela) *relocation = NULL;
    for (size_t i = 0; (relocation = elf_relocation(plan->elf, i)); i++) {
        uintptr_t value = *(const unaligned_word *)(plan->elf->base + relocation->r_offset);
        /* A relative one may point outside, as to the element before an array. */
        if (ELF64_R_TYPE(relocation->r_info) == R_X86_64_RELATIVE ||
            value - plan->elf->base <= plan->bytes)
            vector_push(&plan->addresses, relocation->r_offset);
    }
}

static bool relocate(const struct plan *plan, char *image)
{
    const char *original = (const char *)plan->elf->base;
    vector_each (page, &plan->changed_pages)
        memcpy(image + *page, original + *page, PAGE_BYTES);
    vector_each (offset, &plan->addresses)
        *(unaligned_word *)(image + *offset) =
            *(const unaligned_word *)(original + *offset) + ((uintptr_t)image - plan->elf->base);
    const ElfW(Phdr) *relro = elf_header(plan->elf, PT_GNU_RELRO);
    size_t start = relro ? page_start(relro->p_vaddr) : 0;
    return !relro || mprotect(image + start, page_start(relro->p_vaddr + relro->p_memsz) - start,
                              PROT_READ) == 0;
}

static bool make_all(struct plan *plan)
{
    size_t stride = round_up(plan->bytes, plan->alignment);
    size_t bytes = stride * (size_t)roster.count;
    char *pool = memory_map(bytes + plan->alignment, PAGES_SPARSE);
    memory_disown(pool);
    char *first = pool + (plan->elf->base - (uintptr_t)pool) % plan->alignment;
    bool is_made = true;
    for (char *image = first; is_made && image < first + bytes; image += stride) {
        is_made = map_file(plan, image);
        if (is_made && image == first)
            find_changed_pages(plan, image);
        is_made = is_made && relocate(plan, image);
    }
    if (is_made)
        images = (struct images){(uintptr_t)first, stride, bytes, *plan->elf};
    else
        memory_unmap(pool, bytes + plan->alignment);
    return is_made;
}

bool images_make(const struct elf_object *executable)
{
    struct plan plan = plan_for(executable);
    plan.file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (plan.file < 0)
        return false;
    find_addresses(&plan);
    bool are_made = make_all(&plan);
    REAL(close)(plan.file);
    vector_free(&plan.changed_pages);
    vector_free(&plan.addresses);
    return are_made;
}

void *image_from_original(const void *address)
{
    size_t offset = (uintptr_t)address - images.original.base;
    if (!images.bytes || !process_resident || !elf_contains(&images.original, address))
        return (void *)address;
    return (void *)(images.first + (size_t)process_resident->index * images.stride + offset);
}
