/* Compiled with -fwrapv: sums and products of the program's integers may overflow. */
#include "smpi/core/op.h"

#include <limits.h>

typedef void reducer(const void *in, void *inout, int64_t count);

/* Defines reduce_<name>_<kind>, which stores `result`, an expression of `a` and `b`. Buffers may be
 * packed, hence unaligned. */
#define DEFINE(name, kind, type, result)                                                           \
    static void reduce_##name##_##kind(const void *in, void *inout, int64_t count)                 \
    {                                                                                              \
        typedef type value __attribute__((aligned(1)));                                            \
        for (int64_t i = 0; i < count; i++) {                                                      \
            value a = ((const value *)in)[i];                                                      \
            value b = ((value *)inout)[i];                                                         \
            ((value *)inout)[i] = (value)(result);                                                 \
        }                                                                                          \
    }

/* Members are stored one by one, since a pair's padding is not the program's to lose. */
#define DEFINE_LOCATION(name, kind, type, index_type, beats)                                       \
    static void reduce_##name##_##kind(const void *in, void *inout, int64_t count)                 \
    {                                                                                              \
        typedef PAIR(type, index_type) natural;                                                    \
        typedef natural pair __attribute__((aligned(1)));                                          \
        const pair *a = in;                                                                        \
        for (pair *b = inout; count > 0; count--, a++, b++) {                                      \
            if (a->value beats b->value || (a->value == b->value && a->index < b->index)) {        \
                b->value = a->value;                                                               \
                b->index = a->index;                                                               \
            }                                                                                      \
        }                                                                                          \
    }

#define ENTRY(name, kind, ...) [ARITHMETIC_##kind][OP_##name] = reduce_##name##_##kind,

// clang-format off
#define ORDER(X, kind, type) X(MAX, kind, type, a > b ? a : b) X(MIN, kind, type, a < b ? a : b)
#define FIELD(X, kind, type) X(SUM, kind, type, a + b) X(PROD, kind, type, a * b)
#define LOGIC(X, kind, type) \
    X(LAND, kind, type, a && b) X(LOR, kind, type, a || b) X(LXOR, kind, type, !a != !b)
#define BITS(X, kind, type) \
    X(BAND, kind, type, a & b) X(BOR, kind, type, a | b) X(BXOR, kind, type, a ^ b)
#define REAL_NUMBER(X, kind, type) ORDER(X, kind, type) FIELD(X, kind, type) LOGIC(X, kind, type)
#define INTEGER(X, kind, type) REAL_NUMBER(X, kind, type) BITS(X, kind, type)
#define LOCATION(X, kind, type, index) X(MINLOC, kind, type, index, <) X(MAXLOC, kind, type, index, >)

#ifdef __FLT16_MAX__
#define HALF_NUMBER(X) REAL_NUMBER(X, HALF, _Float16)
#else
#define HALF_NUMBER(X)
#endif

/* Which operations the standard defines on which types. MPICH adds logic on real numbers. */
#define ALL_SCALARS(X) \
    INTEGER(X, INT8, int8_t) INTEGER(X, UINT8, uint8_t) \
    INTEGER(X, INT16, int16_t) INTEGER(X, UINT16, uint16_t) \
    INTEGER(X, INT32, int32_t) INTEGER(X, UINT32, uint32_t) \
    INTEGER(X, INT64, int64_t) INTEGER(X, UINT64, uint64_t) \
    HALF_NUMBER(X) REAL_NUMBER(X, FLOAT, float) REAL_NUMBER(X, DOUBLE, double) \
    REAL_NUMBER(X, LONG_DOUBLE, long double) REAL_NUMBER(X, QUAD, __float128) \
    FIELD(X, FLOAT_COMPLEX, float _Complex) FIELD(X, DOUBLE_COMPLEX, double _Complex) \
    FIELD(X, LONG_DOUBLE_COMPLEX, long double _Complex) FIELD(X, QUAD_COMPLEX, quad_complex) \
    LOGIC(X, BOOL, uint8_t) LOGIC(X, LOGICAL, int32_t) BITS(X, BYTE, uint8_t)
#define ALL_PAIRS(X) \
    LOCATION(X, FLOAT_INT, float, int) LOCATION(X, DOUBLE_INT, double, int) \
    LOCATION(X, LONG_DOUBLE_INT, long double, int) LOCATION(X, SHORT_INT, short, int) \
    LOCATION(X, INT_INT, int, int) LOCATION(X, LONG_INT, long, int) \
    LOCATION(X, FLOAT_FLOAT, float, float) LOCATION(X, DOUBLE_DOUBLE, double, double)

ALL_SCALARS(DEFINE)
ALL_PAIRS(DEFINE_LOCATION)

static reducer *const reducers[ARITHMETIC_KINDS][OP_KINDS] = {ALL_SCALARS(ENTRY) ALL_PAIRS(ENTRY)};
// clang-format on

const struct op *op_predefined(int handle)
{
#define PREDEFINED(name) [OP_##name] = { OP_##name, .commutes = true }
    static const struct op predefined[OP_KINDS] = {PREDEFINED(MAX),
                                                   PREDEFINED(MIN),
                                                   PREDEFINED(SUM),
                                                   PREDEFINED(PROD),
                                                   PREDEFINED(LAND),
                                                   PREDEFINED(BAND),
                                                   PREDEFINED(LOR),
                                                   PREDEFINED(BOR),
                                                   PREDEFINED(LXOR),
                                                   PREDEFINED(BXOR),
                                                   PREDEFINED(MINLOC),
                                                   PREDEFINED(MAXLOC),
                                                   [OP_REPLACE] = {.kind = OP_REPLACE},
                                                   [OP_NO_OP] = {.kind = OP_NO_OP}};
    return handle >= MPI_MAX && handle <= MPI_NO_OP ? &predefined[handle - MPI_MAX + OP_MAX] : NULL;
}

bool op_accepts(const struct op *op, const struct datatype *type)
{
    return op->kind == OP_USER || (type->basic && reducers[type->basic->arithmetic][op->kind]);
}

static void apply_user_function(const struct op *op, const struct span *in,
                                const struct span *inout)
{
    process_make_resident(op->owner);
    for (int64_t done = 0; done < in->count;) {
        MPI_Datatype type = in->type->handle;
        MPI_Count count = min_int64(in->count - done, op->function ? INT_MAX : INT64_MAX);
        char *left = span_slice(*in, done, count).address;
        char *right = span_slice(*inout, done, count).address;
        done += count;
        if (op->closure)
            op->closure(left, right, count, type, op->state);
        else if (op->function)
            op->function(left, right, &(int){(int)count}, &type);
        else
            op->large_function(left, right, &count, &type);
    }
}

/* A derived type that repeats one predefined type is reduced as an array of the latter. */
static void apply_on_copies(reducer *reduce, const struct span *in, const struct span *inout)
{
    const struct datatype *basic = in->type->basic;
    int64_t bytes = span_bytes(in);
    int64_t count = bytes / basic->size;
    struct span left = {memory_allocate(2 * (size_t)(count * basic->extent)), count, basic, NULL};
    struct span right = span_slice(left, count, count);
    span_copy(&left, in, bytes);
    span_copy(&right, inout, bytes);
    reduce(left.address, right.address, count);
    span_copy(inout, &right, bytes);
    memory_free(left.address);
}

void op_apply(const struct op *op, const struct span *in, const struct span *inout)
{
    const struct datatype *type = in->type;
    if (span_bytes(in) == 0 || type->is_phantom)
        return;
    if (span_is_meaningless(in) || span_is_meaningless(inout))
        return;
    if (op->kind == OP_USER) {
        apply_user_function(op, in, inout);
        return;
    }
    reducer *reduce = reducers[type->basic->arithmetic][op->kind];
    int64_t reach = span_footprint(in).high;
    const char *left = type->is_predefined ? span_block(in, reach) : NULL;
    char *right = left ? span_block(inout, reach) : NULL;
    if (right)
        reduce(left, right, in->count);
    else
        apply_on_copies(reduce, in, inout);
}
