#include "process/objects.h"

#include "base/vector.h"
#include "process/elf_object.h"
#include "process/folded_malloc.h"
#include "process/image_safety.h"
#include "process/image_unwinding.h"
#include "process/images.h"
#include "process/libc/libc.h"
#include "process/roster.h"

#include <gnu/libc-version.h>
#include <stdlib.h>
#include <sys/auxv.h>

struct object {
    struct elf_object elf;
    bool is_private, is_privatised;
    bool at_start; /* every process constructs it before main() */
};

typedef VECTOR(struct object *) object_list;

static object_list objects;     /* in load order */
static object_list start_order; /* dependencies first */

struct needed_search {
    bool (*test)(const char *name);
    const char *found;
};

static int search_needed(struct dl_phdr_info *info, size_t size, void *subject)
{
    (void)size;
    struct needed_search *search = subject;
    struct elf_object elf;
    if (!elf_describe(&elf, info))
        return 0;
    for (size_t i = 0; (search->found = elf_needed(&elf, i)); i++)
        if (search->test(search->found))
            return 1;
    return 0;
}

const char *objects_find_needed(bool (*test)(const char *name))
{
    struct needed_search search = {test, NULL};
    dl_iterate_phdr(search_needed, &search);
    return search.found;
}

bool objects_mention(const char *text)
{
    vector_each (object, &objects)
        if ((*object)->is_private && elf_mentions(&(*object)->elf, text))
            return true;
    return false;
}

static struct object *find_by_dynamic(const void *dynamic_section)
{
    vector_each (object, &objects)
        if ((*object)->elf.dynamic == dynamic_section)
            return *object;
    return NULL;
}

static bool must_stay_shared(const struct elf_object *elf)
{
    bool is_executable = !*elf->path;
    return !is_executable &&
           (elf->base == getauxval(AT_BASE) || elf->base == getauxval(AT_SYSINFO_EHDR) ||
            elf_contains(elf, gnu_get_libc_version()) || elf_contains(elf, &objects) ||
            elf_contains(elf, REAL(malloc)) || elf_contains(elf, dlsym(RTLD_DEFAULT, "malloc")));
}

static int list_if_new(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    struct object object = {0};
    if (elf_describe(&object.elf, info) && !find_by_dynamic(object.elf.dynamic))
        vector_push(&objects, memory_duplicate(&object, sizeof object));
    return 0;
}

static size_t hold_new_objects(void)
{
    size_t with_constructors = 0;
    size_t first_new = objects.count;
    dl_iterate_phdr(list_if_new, NULL);
    for (size_t i = first_new; i < objects.count; i++) {
        struct object *object = objects.items[i];
        object->is_private = !must_stay_shared(&object->elf);
        if (object->is_private)
            elf_hold_constructors(&object->elf);
        with_constructors += object->elf.init_count > 0;
    }
    return with_constructors;
}

static bool is_listed(const object_list *list, const struct object *object)
{
    vector_each (item, list)
        if (*item == object)
            return true;
    return false;
}

/* Appends the object to `order` after its dependencies, unless it has been `seen`. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the libraries' dependencies
static void order_after_dependencies(struct object *object, object_list *seen, object_list *order)
{
    if (!object->is_private || object->at_start || is_listed(seen, object))
        return;
    vector_push(seen, object);
    const char *name = NULL;
    for (size_t i = 0; (name = elf_needed(&object->elf, i)); i++)
        vector_each (other, &objects)
            if (elf_answers_to(&(*other)->elf, name))
                order_after_dependencies(*other, seen, order);
    vector_push(order, object);
}

void objects_hold_constructors(void)
{
    hold_new_objects();
    object_list seen = {0};
    for (size_t i = objects.count; i > 0; i--)
        order_after_dependencies(objects.items[i - 1], &seen, &start_order);
    vector_each (object, &start_order)
        (*object)->at_start = true;
    vector_free(&seen);
}

/* The first constructor of GCC's runtimes identifies the processor, unless that has been done. It
 * allocates nothing, so its result can be part of every process's first state. In a virtual
 * machine, where CPUID traps, it would be most of a rank's start. */
static void identify_processor_once(const struct elf_object *elf)
{
    if (elf_answers_to(elf, "libgcc_s.so.1") || elf_answers_to(elf, "libgfortran.so.5"))
        elf_run_first_constructor(elf);
}

static bool may_have_images(const struct object *executable)
{
    if (!roster.program.may_have_images || !images_are_worthwhile(&executable->elf) ||
        !images_suit_executable(&executable->elf))
        return false;
    vector_each (object, &objects)
        if (*object != executable && (*object)->is_private && !images_suit_library(&(*object)->elf))
            return false;
    return images_suit_process();
}

/* The executable comes first, so the others learn whether it has images. */
static void privatise(const struct object *object)
{
    const struct elf_object *elf = &object->elf;
    folded_malloc_redirect(elf);
    images_show_to(elf);
    if (elf_contains(elf, gnu_get_libc_version()))
        variables_privatise(&objects.items[0]->elf, elf);
    if (!object->is_private)
        return;
    identify_processor_once(elf);
    if (*elf->path || !may_have_images(object) || !images_make(elf))
        elf_privatise_data(elf);
    elf_privatise_thread_locals(elf);
}

void objects_privatise(void)
{
    vector_each (object, &objects) {
        if (!(*object)->is_privatised)
            privatise(*object);
        (*object)->is_privatised = true;
    }
}

void objects_construct(int argc, char **argv)
{
    vector_each (object, &start_order)
        elf_run_constructors(&(*object)->elf, argc, argv);
}

/* The libraries that one process has opened. */
struct opened {
    object_list seen, constructed;
};

void objects_destruct(void)
{
    struct opened *opened = process_state_if_any(process_resident, STATE_LIBRARIES);
    while (opened && opened->constructed.count > 0)
        elf_run_destructors(&vector_pop(&opened->constructed)->elf);
    for (size_t i = start_order.count; i > 0; i--)
        elf_run_destructors(&start_order.items[i - 1]->elf);
}

size_t objects_adopt_new(bool as_private)
{
    if (!as_private) {
        dl_iterate_phdr(list_if_new, NULL);
        return 0;
    }
    size_t with_constructors = hold_new_objects();
    objects_privatise();
    return with_constructors;
}

void objects_construct_library(const void *dynamic_section)
{
    struct object *library = find_by_dynamic(dynamic_section);
    if (!library)
        return;
    struct opened *opened = PROCESS_STATE(STATE_LIBRARIES, struct opened);
    object_list order = {0};
    order_after_dependencies(library, &opened->seen, &order);
    vector_each (object, &order) {
        elf_run_constructors(&(*object)->elf, roster.program.argc, roster.program.argv);
        vector_push(&opened->constructed, *object);
    }
    vector_free(&order);
}

bool objects_are_private_at(const void *address)
{
    vector_each (object, &objects)
        if ((*object)->is_private && elf_contains(&(*object)->elf, image_to_original(address)))
            return true;
    return false;
}
