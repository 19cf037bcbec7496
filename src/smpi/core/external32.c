#include "smpi/core/external32.h"

enum { CHUNK_BYTES = 4096, X87_BYTES = 10 };

struct conversion {
    const struct span *span;
    bool packing;
    int64_t done; /* packed bytes of the span */
    unsigned char *external;
    int64_t external_left;
};

static bool is_complex(enum arithmetic kind)
{
    return kind >= ARITHMETIC_FLOAT_COMPLEX && kind <= ARITHMETIC_QUAD_COMPLEX;
}

static bool is_x87(enum arithmetic kind)
{
    return kind == ARITHMETIC_LONG_DOUBLE || kind == ARITHMETIC_LONG_DOUBLE_COMPLEX;
}

static void copy_reversed(unsigned char *to, const unsigned char *from, int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i++)
        to[i] = from[bytes - 1 - i];
}

/* A narrowed integer keeps its low bytes, as the standard advises. */
static void encode(unsigned char *external, int64_t width, const unsigned char *native,
                   enum arithmetic kind)
{
    __float128 quad = 0;
    if (is_x87(kind)) {
        long double extended = 0;
        memcpy(&extended, native, X87_BYTES);
        quad = extended;
        native = (const unsigned char *)&quad;
    }
    copy_reversed(external, native, width);
}

static void decode(unsigned char *native, int64_t native_width, const unsigned char *external,
                   int64_t width, enum arithmetic kind)
{
    copy_reversed(native, external, width);
    if (is_x87(kind)) {
        __float128 quad = 0;
        memcpy(&quad, native, sizeof quad);
        memcpy(native, &(long double){(long double)quad}, X87_BYTES);
        width = X87_BYTES;
    }
    bool is_negative = kind == ARITHMETIC_INT64 && external[0] >= 0x80;
    if (width < native_width)
        memset(native + width, is_negative ? 0xff : 0, (size_t)(native_width - width));
}

/* False if the external bytes ran out. */
static bool convert_basic(struct conversion *conversion, const struct datatype *type, int64_t count)
{
    int64_t parts = is_complex(type->arithmetic) ? 2 : 1;
    int64_t native_width = type->size / parts;
    int64_t width = type->external_size / parts;
    int64_t available = min_int64(count, conversion->external_left / type->external_size);
    conversion->external_left -= available * type->external_size;
    unsigned char chunk[CHUNK_BYTES];
    for (int64_t left = available * type->size; left > 0; left -= CHUNK_BYTES) {
        int64_t bytes = min_int64(left, CHUNK_BYTES);
        if (conversion->packing)
            span_pack(conversion->span, conversion->done, bytes, chunk);
        for (int64_t at = 0; at < bytes; at += native_width, conversion->external += width) {
            if (conversion->packing)
                encode(conversion->external, width, chunk + at, type->arithmetic);
            else
                decode(chunk + at, native_width, conversion->external, width, type->arithmetic);
        }
        if (!conversion->packing)
            span_unpack(conversion->span, conversion->done, bytes, chunk);
        conversion->done += bytes;
    }
    return available == count;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
static bool convert(struct conversion *conversion, const struct datatype *type, int64_t count)
{
    if (type->size == 0)
        return true;
    if (type->basic && type->basic->ingredients.count == 0)
        return convert_basic(conversion, type->basic, count * type->elements);
    for (int64_t i = 0; i < count; i++)
        vector_each (part, &type->ingredients)
            if (!convert(conversion, part->type, part->count))
                return false;
    return true;
}

void external32_pack(const struct span *span, void *external)
{
    convert(&(struct conversion){span, true, 0, external, INT64_MAX}, span->type, span->count);
}

int64_t external32_unpack(const struct span *span, const void *external, int64_t bytes)
{
    struct conversion conversion = {span, false, 0, (unsigned char *)external, bytes};
    convert(&conversion, span->type, span->count);
    return conversion.done;
}
