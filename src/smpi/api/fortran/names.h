/* The names under which Fortran programs link a static function. Weak, so that a profiling library
 * can define the same. */
#pragma once

#define EXPORT_AS(symbol, function)                                                                \
    extern __typeof__(function) symbol /* NOLINT(bugprone-macro-parentheses) */                    \
        __attribute__((weak, alias(#function), visibility("default")))

/* The second underscore is that of -ff2c. A name without any would take the place of a C library's
 * own mpi_init() or mpi_get(). */
#define EXTERNAL_NAMES(name, function)                                                             \
    EXPORT_AS(name##_, function);                                                                  \
    EXPORT_AS(name##__, function)

#define FORTRAN_NAMES(name, function)                                                              \
    EXTERNAL_NAMES(name, function);                                                                \
    EXTERNAL_NAMES(p##name, function)

static inline void fortran_return(int *ierror, int error)
{
    if (ierror)
        *ierror = error;
}
