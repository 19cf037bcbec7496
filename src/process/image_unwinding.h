/* Unwinders ask the loader for the tables of the code at an address, and the loader knows of no
 * image (images.h). So their questions are redirected. These do nothing without images. */
#pragma once

#include "process/elf_object.h"

/* Before its data are made private. */
void images_show_to(const struct elf_object *object);
void images_show_to_object_at(const void *address);
