/* Data representations: how values are stored in a file. The program's callbacks run here, so the
 * rank must be resident. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/io/hints.h"

struct datarep {
    const char *name;
    enum { DATAREP_NATIVE, DATAREP_EXTERNAL32, DATAREP_REGISTERED } kind;
    any_function *convert[DIRECTIONS]; /* null if the bytes in the file are those in memory */
    bool has_large_counts;
    MPI_Datarep_extent_function *extent_of;
    void *state;
    struct datarep *next; /* of those that a rank has registered */
};

extern const struct datarep *const datarep_native;

/* Null if there is none of that name. */
const struct datarep *datarep_find(const struct rank *rank, const char *name);
int call_register_datarep(struct call *call, struct datarep datarep);

/* A new reference to the type as it lies in a file. Displacements that count elements follow the
 * size of these there, and those in bytes stay. Null after an error. */
const struct datatype *call_type_in_file(struct call *call, const struct datarep *datarep,
                                         const struct datatype *type);

static inline bool datarep_converts(const struct datarep *datarep, enum direction direction)
{
    return datarep->kind == DATAREP_EXTERNAL32 || datarep->convert[direction];
}

/* The size in a file of one element of a type, or -1 after an error. */
int64_t call_size_in_file(struct call *call, const struct datarep *datarep,
                          const struct datatype *type);
/* Converts between a buffer and `bytes` in the file's form, of which `element_bytes` make one of
 * its elements. Returns how many packed bytes of the buffer that is. */
int64_t call_convert(struct call *call, const struct datarep *datarep, enum direction direction,
                     const struct span *buffer, char *in_file, int64_t bytes,
                     int64_t element_bytes);
