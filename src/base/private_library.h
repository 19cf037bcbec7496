/* Libraries that Maquette loads when it first needs them, out of the program's symbol scope.
 * Linked in the usual way, libunwind would take over C++ exceptions, and our Lua would meet the
 * program's. Their data are shared by all ranks, like ours.
 *
 *     #define JSON_FUNCTIONS(F) F(json_object) F(json_dumpf)
 *     PRIVATE_LIBRARY(jansson, "libjansson.so.4", JSON_FUNCTIONS)
 *
 *     if (jansson_load(diag))
 *         root = jansson.json_object();
 */
#pragma once

#include "base/diag.h"

/* Fills `table` with the address of each of `names`, which ends with null. Does nothing to a table
 * that is already filled. On failure, says what is missing and leaves the first entry null. */
bool private_library_load(const char *soname, const char *const *names, void **table,
                          struct diag *diag);

/* A name may be a macro for the real symbol, as libunwind's are. */
#define PRIVATE_QUOTE(symbol) #symbol
#define PRIVATE_NAME(function) PRIVATE_QUOTE(function),
#define PRIVATE_FIELD(function) __typeof__(function) *(function);

#define PRIVATE_LIBRARY(table, soname, FUNCTIONS)                                                  \
    static struct {                                                                                \
        FUNCTIONS(PRIVATE_FIELD)                                                                   \
    }(table);                                                                                      \
    static bool table##_load(struct diag *diag)                                                    \
    {                                                                                              \
        static const char *const names[] = {FUNCTIONS(PRIVATE_NAME) NULL};                         \
        return private_library_load(soname, names, (void **)&(table), diag);                       \
    }
