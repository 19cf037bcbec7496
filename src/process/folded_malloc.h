/* Turns a program's large allocations into folded memory.
 *
 * The program's imports of malloc() and its kin are redirected, so a run without this pays nothing.
 * Only the executable and the libraries that call MPI get folded memory: the buffers of a run-time
 * library matter. Any object may free it. */
#pragma once

#include "process/elf_object.h"

/* Call before process_setup(). */
void folded_malloc_from(size_t bytes);
/* For each object, before its data are kept. */
void folded_malloc_redirect(const struct elf_object *object);
