/* Memory whose contents do not matter, and which therefore takes almost none of the real machine's.
 *
 * It all lies in one reserved range. In the lower half, the same few pages are mapped again and
 * again, and all the processes use the same addresses: a thousand blocks of a gigabyte take the
 * mappings and the page tables of one. The upper half holds the blocks that need addresses of their
 * own. Any thread may call these; an allocation that the system refuses returns null. */
#pragma once

#include "process/process.h"

struct byte_range {
    size_t start, end;
};

/* `bytes` is 0 until the first allocation. */
extern struct folded_space {
    char *start;
    size_t bytes;
} folded_space;

static inline bool folded_contains(const void *address)
{
    return (uintptr_t)address - (uintptr_t)folded_space.start < folded_space.bytes;
}

/* The least size of the piece that is repeated. Call before any allocation. */
void folded_set_piece(size_t bytes);

/* Its addresses differ from those of the process's other blocks. */
void *folded_allocate(const struct process *process, size_t bytes);
/* Only the ranges, which ascend, lose their contents. */
void *folded_allocate_partly(const struct process *process, size_t bytes,
                             const struct byte_range *ranges, size_t count);
/* One real block for all who ask under this name for about this size. */
void *folded_allocate_common(const struct process *process, const char *name, size_t bytes);

/* Ends the run if the process has no block that starts there. */
void folded_free(const struct process *process, void *address);

/* If `model` lies in the lower half, addresses there for the simulator's own `bytes`, which it must
 * neither touch nor free. Otherwise null. */
void *folded_stand_in(const void *model, size_t bytes);

/* How many of these bytes, from the first, are alike: all without meaning, or all with. */
size_t folded_run(const void *address, size_t bytes, bool *is_meaningless);
