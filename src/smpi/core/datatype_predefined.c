/* The predefined datatypes, at the positions that their handles give. */
#include "smpi/core/datatype.h"

#include <mpi.h>
#include <wchar.h>

/* In MPICH's interface the low byte of a handle numbers the type. Five pairs have a series
 * apart. */
enum { FIRST_PAIR = 0x48, POSITIONS = FIRST_PAIR + 5 };
#define POSITION(handle) (((handle)&0xff) + ((handle) < 0 ? FIRST_PAIR : 0))

#define COMMON(constant, text, c_type, kind)                                                       \
    .is_predefined = true, .is_committed = true, .extent = sizeof(c_type),                         \
    .alignment = _Alignof(c_type), .arithmetic = ARITHMETIC_##kind, .handle = (constant),          \
    .name = (text), .basic = &types[POSITION(constant)]

/* The standard's "external32" has these three narrower than we do. */
#define EXTERNAL_SIZE(constant, c_type)                                                            \
    ((constant) == MPI_WCHAR                                     ? 2                               \
     : (constant) == MPI_LONG || (constant) == MPI_UNSIGNED_LONG ? 4                               \
                                                                 : sizeof(c_type))

#define BASIC(constant, c_type, kind)                                                              \
    [POSITION(constant)] = {COMMON(constant, #constant, c_type, kind),                             \
                            .size = sizeof(c_type),                                                \
                            .true_ub = sizeof(c_type),                                             \
                            .is_dense = true,                                                      \
                            .elements = 1,                                                         \
                            .external_size = EXTERNAL_SIZE(constant, c_type)}

#define MARKER(constant, flag)                                                                     \
    [POSITION(constant)] = {.is_predefined = true,                                                 \
                            .is_committed = true,                                                  \
                            .is_dense = true,                                                      \
                            .alignment = 1,                                                        \
                            .handle = (constant),                                                  \
                            .name = #constant,                                                     \
                            .flag = true}

#define INDEX_OFFSET(a, b) ((sizeof(a) + _Alignof(b) - 1) / _Alignof(b) * _Alignof(b))

#define PAIR_OF(constant, a, a_constant, b, b_constant, kind)                                      \
    [POSITION(constant)] = {                                                                       \
        COMMON(constant, #constant, PAIR(a, b), kind),                                             \
        .size = sizeof(a) + sizeof(b),                                                             \
        .true_ub = INDEX_OFFSET(a, b) + sizeof(b),                                                 \
        .is_dense = sizeof(PAIR(a, b)) == sizeof(a) + sizeof(b),                                   \
        .external_size = EXTERNAL_SIZE(a_constant, a) + sizeof(b),                                 \
        .elements = 2,                                                                             \
        .pieces = {(struct piece[]){{0, 1, 0, sizeof(a), 0, NULL},                                 \
                                    {INDEX_OFFSET(a, b), 1, 0, sizeof(b), sizeof(a), NULL}},       \
                   2, 2},                                                                          \
        .ingredients = {(struct ingredient[]){{&types[POSITION(a_constant)], 1},                   \
                                              {&types[POSITION(b_constant)], 1}},                  \
                        2, 2}}

static const struct datatype types[POSITIONS] = {
    BASIC(MPI_CHAR, char, INT8),
    BASIC(MPI_SIGNED_CHAR, signed char, INT8),
    BASIC(MPI_UNSIGNED_CHAR, unsigned char, UINT8),
    BASIC(MPI_WCHAR, wchar_t, NONE),
    BASIC(MPI_SHORT, short, INT16),
    BASIC(MPI_UNSIGNED_SHORT, unsigned short, UINT16),
    BASIC(MPI_INT, int, INT32),
    BASIC(MPI_UNSIGNED, unsigned, UINT32),
    BASIC(MPI_LONG, long, INT64),
    BASIC(MPI_UNSIGNED_LONG, unsigned long, UINT64),
    BASIC(MPI_LONG_LONG_INT, long long, INT64),
    BASIC(MPI_UNSIGNED_LONG_LONG, unsigned long long, UINT64),
    BASIC(MPI_INT8_T, int8_t, INT8),
    BASIC(MPI_INT16_T, int16_t, INT16),
    BASIC(MPI_INT32_T, int32_t, INT32),
    BASIC(MPI_INT64_T, int64_t, INT64),
    BASIC(MPI_UINT8_T, uint8_t, UINT8),
    BASIC(MPI_UINT16_T, uint16_t, UINT16),
    BASIC(MPI_UINT32_T, uint32_t, UINT32),
    BASIC(MPI_UINT64_T, uint64_t, UINT64),
    BASIC(MPI_AINT, MPI_Aint, INT64),
    BASIC(MPI_OFFSET, MPI_Offset, INT64),
    BASIC(MPI_COUNT, MPI_Count, INT64),
    BASIC(MPI_FLOAT, float, FLOAT),
    BASIC(MPI_DOUBLE, double, DOUBLE),
    BASIC(MPI_LONG_DOUBLE, long double, LONG_DOUBLE),
    BASIC(MPIX_C_FLOAT16, int16_t, HALF),
    BASIC(MPI_C_BOOL, bool, BOOL),
    BASIC(MPI_C_COMPLEX, float _Complex, FLOAT_COMPLEX),
    BASIC(MPI_C_DOUBLE_COMPLEX, double _Complex, DOUBLE_COMPLEX),
    BASIC(MPI_C_LONG_DOUBLE_COMPLEX, long double _Complex, LONG_DOUBLE_COMPLEX),
    BASIC(MPI_CXX_BOOL, bool, BOOL),
    BASIC(MPI_CXX_FLOAT_COMPLEX, float _Complex, FLOAT_COMPLEX),
    BASIC(MPI_CXX_DOUBLE_COMPLEX, double _Complex, DOUBLE_COMPLEX),
    BASIC(MPI_CXX_LONG_DOUBLE_COMPLEX, long double _Complex, LONG_DOUBLE_COMPLEX),
    BASIC(MPI_BYTE, char, BYTE),
    BASIC(MPI_PACKED, char, NONE),
    BASIC(MPI_CHARACTER, char, INT8),
    BASIC(MPI_LOGICAL, int32_t, LOGICAL),
    BASIC(MPI_INTEGER, int32_t, INT32),
    BASIC(MPI_INTEGER1, int8_t, INT8),
    BASIC(MPI_INTEGER2, int16_t, INT16),
    BASIC(MPI_INTEGER4, int32_t, INT32),
    BASIC(MPI_INTEGER8, int64_t, INT64),
    BASIC(MPI_REAL, float, FLOAT),
    BASIC(MPI_REAL4, float, FLOAT),
    BASIC(MPI_REAL8, double, DOUBLE),
    BASIC(MPI_REAL16, __float128, QUAD),
    BASIC(MPI_DOUBLE_PRECISION, double, DOUBLE),
    BASIC(MPI_COMPLEX, float _Complex, FLOAT_COMPLEX),
    BASIC(MPI_COMPLEX8, float _Complex, FLOAT_COMPLEX),
    BASIC(MPI_COMPLEX16, double _Complex, DOUBLE_COMPLEX),
    BASIC(MPI_COMPLEX32, quad_complex, QUAD_COMPLEX),
    BASIC(MPI_DOUBLE_COMPLEX, double _Complex, DOUBLE_COMPLEX),
    MARKER(MPI_LB, has_explicit_lb),
    MARKER(MPI_UB, has_explicit_ub),
    PAIR_OF(MPI_FLOAT_INT, float, MPI_FLOAT, int, MPI_INT, FLOAT_INT),
    PAIR_OF(MPI_DOUBLE_INT, double, MPI_DOUBLE, int, MPI_INT, DOUBLE_INT),
    PAIR_OF(MPI_LONG_DOUBLE_INT, long double, MPI_LONG_DOUBLE, int, MPI_INT, LONG_DOUBLE_INT),
    PAIR_OF(MPI_SHORT_INT, short, MPI_SHORT, int, MPI_INT, SHORT_INT),
    PAIR_OF(MPI_LONG_INT, long, MPI_LONG, int, MPI_INT, LONG_INT),
    PAIR_OF(MPI_2INT, int, MPI_INT, int, MPI_INT, INT_INT),
    PAIR_OF(MPI_2INTEGER, int32_t, MPI_INTEGER, int32_t, MPI_INTEGER, INT_INT),
    PAIR_OF(MPI_2REAL, float, MPI_REAL, float, MPI_REAL, FLOAT_FLOAT),
    PAIR_OF(MPI_2DOUBLE_PRECISION, double, MPI_DOUBLE_PRECISION, double, MPI_DOUBLE_PRECISION,
            DOUBLE_DOUBLE),
};

const struct datatype *const datatype_byte = &types[POSITION(MPI_BYTE)];

const struct datatype datatype_phantom_byte = {.size = 1,
                                               .extent = 1,
                                               .true_ub = 1,
                                               .is_dense = true,
                                               .is_predefined = true,
                                               .is_phantom = true};

const struct datatype *datatype_predefined(int handle)
{
    int position = POSITION(handle);
    return position < POSITIONS && types[position].handle == handle && handle ? &types[position]
                                                                              : NULL;
}
