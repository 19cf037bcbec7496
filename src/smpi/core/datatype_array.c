#include "smpi/core/datatype_array.h"

static struct datatype *slice_of(const struct datatype *element, struct array_slice slice)
{
    int64_t unit = element->extent;
    int64_t extent = 0;
    if (__builtin_mul_overflow(slice.size, unit, &extent))
        return NULL;
    int64_t first = min_int64(slice.first, slice.size);
    int64_t period = min_int64(slice.period, slice.size);
    int64_t periods = period > 0 ? (slice.size - first) / period : 0;
    int64_t last = first + periods * period;
    struct datatype *type = datatype_begin();
    if (!datatype_add(type, element, min_int64(slice.length, period), first * unit, periods,
                      period * unit) ||
        !datatype_add(type, element, min_int64(slice.length, slice.size - last), last * unit, 1,
                      0)) {
        datatype_destroy(type);
        return NULL;
    }
    datatype_resize(type, 0, extent);
    return type;
}

struct datatype *datatype_of_slices(const struct datatype *element,
                                    const struct array_slice *slices, int dimensions)
{
    struct datatype *type = slice_of(element, slices[0]);
    for (int i = 1; type && i < dimensions; i++) {
        struct datatype *inner = type;
        type = slice_of(inner, slices[i]);
        datatype_unref(inner);
    }
    return type;
}
