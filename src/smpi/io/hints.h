/* The hints of a file, under the names that MPICH's ROMIO gives them. They change what an access
 * costs, never what it does. */
#pragma once

#include "smpi/core/info.h"

enum direction { READING, WRITING, DIRECTIONS };
enum hint_choice { HINT_AUTOMATIC, HINT_ENABLE, HINT_DISABLE };

struct file_hints {
    int aggregators;       /* at most */
    int collective_buffer; /* in bytes */
    int sieve_buffer[DIRECTIONS];
    int two_phases[DIRECTIONS], sieving[DIRECTIONS]; /* each an enum hint_choice */
};

struct file_hints file_hints_default(int hosts);
/* Ignores other keys, and values that make no sense, as the standard allows. */
void file_hints_update(struct file_hints *hints, const struct info *info, int hosts);
/* A new object. */
struct info *file_hints_as_info(const struct file_hints *hints);
