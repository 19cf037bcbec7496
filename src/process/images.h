/* An image of the executable for each process, at an address of its own, so that its large data
 * segment needs no swap. The file is mapped again, and the addresses that the loader has stored in
 * it are shifted. The loader's own copy, the original, then never runs, and stands for all the
 * images wherever addresses of different processes are compared or looked up.
 *
 * An image costs a few mappings, and the pages that its process writes. */
#pragma once

#include "process/elf_object.h"
#include "process/process.h"

/* All zeros if the processes share the original. */
extern struct images {
    uintptr_t first; /* the others follow, by the index of their process */
    size_t stride, bytes;
    struct elf_object original;
} images;

/* Whether they would spare any move, for mappings that we can afford. See also image_safety.h. */
bool images_are_worthwhile(const struct elf_object *executable);
/* Before any process runs. False, and nothing is left of them, if the system refuses. */
bool images_make(const struct elf_object *executable);

static inline bool images_contain(const void *address)
{
    return (uintptr_t)address - images.first < images.bytes;
}

/* The same place in the original. An address outside the images stays as it is. */
static inline const void *image_to_original(const void *address)
{
    if (LIKELY(!images_contain(address)))
        return address;
    return (const void *)(images.original.base +
                          ((uintptr_t)address - images.first) % images.stride);
}

/* The same place in the resident's image. An address outside the original stays as it is. */
void *image_from_original(const void *address);
