/* Compares type signatures: the sequences of basic types that two buffers hold. MPI_BYTE and
 * MPI_PACKED match anything, as in every real library. */
#pragma once

#include "smpi/core/datatype.h"

struct type_clash {
    int64_t element;                       /* counted in basic ones, from 0 */
    const struct datatype *first, *second; /* the predefined types there */
};

/* Whether arrays of the two types differ in their first packed `bytes`. O(1) if each is made of one
 * basic type. Otherwise it follows the changes of type within one element of each. */
bool signatures_clash(const struct datatype *first, const struct datatype *second, int64_t bytes,
                      struct type_clash *clash);
