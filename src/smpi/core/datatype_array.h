/* Parts of arrays of several dimensions: what subarrays and distributed arrays both come down to.
 */
#pragma once

#include "smpi/core/datatype.h"

/* Of the `size` indices of one dimension: `length` from `first` on, and as many again every
 * `period`, as far as there are any. */
struct array_slice {
    int64_t size, first, length, period;
};

/* The slices go from the dimension that varies fastest to the slowest; there is at least one. The
 * type's bounds are the whole array's. Null if these do not fit in 64 bits. */
struct datatype *datatype_of_slices(const struct datatype *element,
                                    const struct array_slice *slices, int dimensions);
