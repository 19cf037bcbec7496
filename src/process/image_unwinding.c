#include "process/image_unwinding.h"

#include "process/images.h"
#include "process/roster.h"

#include <dlfcn.h>

typedef int object_visitor(struct dl_phdr_info *info, size_t size, void *subject);

static int visit_image(int index, object_visitor *visit, void *subject)
{
    struct dl_phdr_info info = {images.first + (size_t)index * images.stride, "",
                                images.original.headers, (ElfW(Half))images.original.header_count};
    return visit(&info, offsetof(struct dl_phdr_info, dlpi_adds), subject);
}

/* The resident's image comes first, where the executable is expected. A report goes through the
 * stacks of the others in order, so their search starts where the last one ended. */
static int visit_objects(object_visitor *visit, void *subject)
{
    static int last_found;
    int resident = process_resident ? process_resident->index : 0;
    int result = visit_image(resident, visit, subject);
    if (result == 0)
        result = dl_iterate_phdr(visit, subject);
    for (int step = 0, start = last_found; result == 0 && step < roster.count; step++) {
        int index = (start + step) % roster.count;
        result = index == resident ? 0 : visit_image(index, visit, subject);
        if (result != 0)
            last_found = index;
    }
    return result;
}

static int find_object(void *address, struct dl_find_object *found)
{
    char *original = (char *)image_to_original(address);
    if (_dl_find_object(original, found) != 0)
        return -1;
    uintptr_t shift = (uintptr_t)address - (uintptr_t)original;
    void **places[] = {&found->dlfo_map_start, &found->dlfo_map_end, &found->dlfo_eh_frame};
    for (size_t i = 0; i < LENGTH(places); i++)
        if (*places[i])
            *places[i] = (void *)((uintptr_t)*places[i] + shift);
    return 0;
}

void images_show_to(const struct elf_object *object)
{
    if (!images.bytes || elf_contains(object, &images))
        return;
    elf_redirect(object, "dl_iterate_phdr", visit_objects);
    elf_redirect(object, "_dl_find_object", find_object);
}

static int show_if_at(struct dl_phdr_info *info, size_t size, void *address)
{
    (void)size;
    struct elf_object object;
    bool is_at = elf_describe(&object, info) && elf_contains(&object, address);
    if (is_at)
        images_show_to(&object);
    return is_at;
}

void images_show_to_object_at(const void *address)
{
    dl_iterate_phdr(show_if_at, (void *)address);
}
