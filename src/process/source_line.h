/* From an address in the program's code to its function, file and line. libdw is loaded on first
 * use; without it, only the names that the loader knows are found. */
#pragma once

#include "base/util.h"

struct source_line {
    const char *function; /* or else the offset in the object, as "0x1a2b" */
    const char *file;     /* as the compiler was given it; null without -g */
    int line;
    const char *object;                   /* the executable or library, without its folder */
    bool is_runtime;                      /* that is the library of C, C++ or Fortran */
    const struct source_line *inlined_in; /* the call that the compiler has replaced by this code */
};

/* Never null. Each address is looked up once, and its result lasts until the run ends. */
const struct source_line *source_line_at(uintptr_t address);

/* "solve at app.c:12", or without -g "solve in app". The text is the caller's. */
char *source_line_text(const struct source_line *source);
/* Adds " at app.c:12", or without -g " from solve". */
void source_line_append_place(char **text, const struct source_line *source);
