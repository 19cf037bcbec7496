/* Datatypes: where the bytes of an element lie.
 *
 * A type is a list of pieces, each a loop over a block of bytes or over another type. A piece knows
 * how many packed bytes precede it, so a copy can resume at any byte. Space follows the constructor
 * calls, not the number of bytes or blocks that they describe. */
#pragma once

#include "base/vector.h"

/* What a predefined operation sees in a predefined type. */
enum arithmetic {
    ARITHMETIC_NONE,
    ARITHMETIC_INT8,
    ARITHMETIC_INT16,
    ARITHMETIC_INT32,
    ARITHMETIC_INT64,
    ARITHMETIC_UINT8,
    ARITHMETIC_UINT16,
    ARITHMETIC_UINT32,
    ARITHMETIC_UINT64,
    ARITHMETIC_HALF,
    ARITHMETIC_FLOAT,
    ARITHMETIC_DOUBLE,
    ARITHMETIC_LONG_DOUBLE,
    ARITHMETIC_QUAD,
    ARITHMETIC_FLOAT_COMPLEX,
    ARITHMETIC_DOUBLE_COMPLEX,
    ARITHMETIC_LONG_DOUBLE_COMPLEX,
    ARITHMETIC_QUAD_COMPLEX,
    ARITHMETIC_BOOL,
    ARITHMETIC_LOGICAL,
    ARITHMETIC_BYTE,
    ARITHMETIC_FLOAT_INT,
    ARITHMETIC_DOUBLE_INT,
    ARITHMETIC_LONG_DOUBLE_INT,
    ARITHMETIC_SHORT_INT,
    ARITHMETIC_INT_INT,
    ARITHMETIC_LONG_INT,
    ARITHMETIC_FLOAT_FLOAT,
    ARITHMETIC_DOUBLE_DOUBLE,
    ARITHMETIC_KINDS
};

typedef float _Complex quad_complex __attribute__((mode(TC)));

/* The C type of the pairs that MPI_MINLOC and MPI_MAXLOC take. */
#define PAIR(value_type, index_type)                                                               \
    struct {                                                                                       \
        value_type value;                                                                          \
        index_type index;                                                                          \
    }

struct piece {
    int64_t offset, count, stride;
    int64_t bytes;               /* packed, in one turn of the loop */
    int64_t packed_before;       /* in the type's earlier pieces */
    const struct datatype *type; /* null for a plain block of `bytes` */
};

/* `count` of a type, in the order of the type signature. */
struct ingredient {
    const struct datatype *type;
    int64_t count;
};

/* The constructor's call that made a type, in the order of its arguments, for decoding. */
enum number_class { NUMBERS_INTEGER, NUMBERS_ADDRESS, NUMBERS_LARGE, NUMBER_CLASSES };

struct recipe {
    int combiner;
    int64_t number_counts[NUMBER_CLASSES], type_count;
    const struct datatype **types;
    int64_t numbers[]; /* class after class */
};

struct datatype {
    int64_t size;
    int64_t lb, extent;
    int64_t true_lb, true_ub;
    bool is_dense; /* any number of elements is one block, from true_lb */
    bool is_predefined, is_committed;
    bool is_phantom; /* it has a size, but no data are ever read or written */
    bool has_explicit_lb, has_explicit_ub;
    enum arithmetic arithmetic;
    int alignment, references;
    int handle;                   /* what the program calls it; a user's reduction is told */
    int handle_holds;             /* how many times the program must still free that handle */
    int64_t external_size;        /* in the representation "external32" */
    int64_t elements;             /* of the basic types of C or Fortran */
    const struct datatype *basic; /* the one predefined type that it is made of, or null */
    const char *name;             /* or null; a derived type owns it */
    struct recipe *recipe;        /* of a type that the program made */
    VECTOR(struct piece) pieces;
    VECTOR(struct ingredient) ingredients;
    /* Many short pieces are also listed as cells of one size, which copy without a branch. */
    int64_t *cell_offsets, cell_bytes;
};

/* Null if the handle is not that of a predefined type. */
const struct datatype *datatype_predefined(int handle);
extern const struct datatype *const datatype_byte;
/* For messages that only take time. */
extern const struct datatype datatype_phantom_byte;

/* A new type is made by datatype_begin(), any number of datatype_add(), then datatype_finish(). */
struct datatype *datatype_begin(void);
/* `count` blocks of `length` elements each, the first at byte `offset` and then every `stride`.
 * False if a size or a bound no longer fits in 64 bits. */
bool datatype_add(struct datatype *type, const struct datatype *element, int64_t length,
                  int64_t offset, int64_t count, int64_t stride);
/* `pad` rounds the extent up to the strictest alignment, as for a C struct. */
void datatype_finish(struct datatype *type, bool pad);
void datatype_resize(struct datatype *type, int64_t lb, int64_t extent);

void datatype_destroy(struct datatype *type);

static inline void datatype_ref(const struct datatype *type)
{
    if (!type->is_predefined)
        ((struct datatype *)type)->references++;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
static inline void datatype_unref(const struct datatype *type)
{
    if (!type->is_predefined && --((struct datatype *)type)->references == 0)
        datatype_destroy((struct datatype *)type);
}

/* The number of basic elements in the first packed `bytes`, or -1 if these end inside one. */
int64_t datatype_elements_in(const struct datatype *type, int64_t bytes);
/* The packed bytes of the first basic `elements`; -1 if that number does not fit. */
int64_t datatype_bytes_of(const struct datatype *type, int64_t elements);

struct type_block {
    int64_t offset, bytes;
};

/* In an endless array of a type that is not empty: where the packed byte `skip` lies, and how many
 * of the next `most` packed bytes are contiguous from there. O(depth log pieces) for each piece
 * that the block covers. */
struct type_block datatype_block_at(const struct datatype *type, int64_t skip, int64_t most);

/* The piece that holds a packed byte of one element. */
static inline const struct piece *datatype_piece_at(const struct datatype *type, int64_t skip)
{
    return LAST_NOT_ABOVE(type->pieces.items, type->pieces.count, packed_before, skip);
}
