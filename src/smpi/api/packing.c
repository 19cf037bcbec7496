#include "smpi/api/packing.h"

#include "smpi/core/external32.h"

int call_packed_size(struct call *call, const char *representation, int64_t count,
                     const struct datatype *type, int64_t *bytes)
{
    if (representation && strcmp(representation, "external32") != 0)
        return call_fail(call, MPI_ERR_UNSUPPORTED_DATAREP, "datarep is \"%s\", not \"external32\"",
                         representation);
    if (__builtin_mul_overflow(count, representation ? type->external_size : type->size, bytes))
        return call_fail(call, MPI_ERR_COUNT, "the data are larger than any memory");
    return MPI_SUCCESS;
}

/* Moves the position past the data. Returns where they go, or null if there are none to move. */
static char *claim_room(struct call *call, const char *representation, const struct span *data,
                        const char *name, const void *packed, int64_t room, int64_t *position)
{
    int64_t bytes = 0;
    if (call_packed_size(call, representation, data->count, data->type, &bytes) || bytes == 0 ||
        !check_pointer(call, name, packed))
        return NULL;
    if (bytes > room - *position) {
        call_fail(call, MPI_ERR_TRUNCATE, "the data take %ld bytes, and %s has %ld left", bytes,
                  name, room - *position);
        return NULL;
    }
    *position += bytes;
    return displaced(packed, *position - bytes);
}

int call_pack(struct call *call, const char *representation, const struct span *data, void *packed,
              int64_t room, int64_t *position)
{
    char *place = claim_room(call, representation, data, "outbuf", packed, room, position);
    if (place && representation)
        external32_pack(data, place);
    else if (place)
        span_pack(data, 0, span_bytes(data), place);
    return call->error;
}

int call_unpack(struct call *call, const char *representation, const struct span *data,
                const void *packed, int64_t room, int64_t *position)
{
    const char *place = claim_room(call, representation, data, "inbuf", packed, room, position);
    if (place && representation)
        external32_unpack(data, place, INT64_MAX);
    else if (place)
        span_unpack(data, 0, span_bytes(data), place);
    return call->error;
}
