/* Whether a program runs from images (images.h) as it would from the original: nothing may reach
 * the executable by the loader's tables, which know of the original alone. When in doubt, no. */
#pragma once

#include "process/elf_object.h"

bool images_suit_executable(const struct elf_object *executable);
/* One of the program's own. */
bool images_suit_library(const struct elf_object *library);
/* False under a debugger, a sanitizer or Valgrind. */
bool images_suit_process(void);
