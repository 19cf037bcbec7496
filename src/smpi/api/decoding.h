/* Recording the call that made a datatype, and giving it back. */
#pragma once

#include "smpi/api/checks.h"

/* One argument of a constructor: numbers, whose class follows from their width in C, or types. */
struct type_argument {
    int64_t count;
    size_t width; /* 0 for types */
    const int64_t *numbers;
    const struct datatype *const *types;
};

void call_record_recipe(struct call *call, const struct datatype *type, int combiner,
                        const struct type_argument *arguments, size_t count);

/* How many of each there are. `large` is null in the call without large counts. */
struct type_envelope {
    int64_t *integers, *addresses, *large, *types;
};

struct type_contents {
    int64_t rooms[NUMBER_CLASSES], type_room;
    int *integers;
    MPI_Aint *addresses;
    MPI_Count *large;
    MPI_Datatype *types;
};

int call_get_envelope(struct call *call, const struct datatype *type, struct type_envelope envelope,
                      int64_t *combiner);
int call_get_contents(struct call *call, const struct datatype *type,
                      const struct type_contents *contents);

/* Makes a type by the call that made another, but of other `types`: one for each of its recipe's.
 * The type must not be permanent. The new one has no recipe. */
int call_remake_type(struct call *call, const struct datatype *type, const struct datatype **types,
                     const struct datatype **made);
