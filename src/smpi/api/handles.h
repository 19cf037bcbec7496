/* The integers by which a program names the objects that it has made. All ranks share the tables,
 * and each handle is valid only for the rank that got it. */
#pragma once

#include "base/vector.h"

/* The value of bits 26 to 29 of a handle, as in MPICH. Messages take a number that it leaves
 * free. */
enum handle_kind {
    HANDLE_COMM = 1,
    HANDLE_GROUP = 2,
    HANDLE_DATATYPE = 3,
    HANDLE_ERRHANDLER = 5,
    HANDLE_OP = 6,
    HANDLE_REQUEST = 11,
    HANDLE_MESSAGE = 15,
    HANDLE_KINDS
};

enum { HANDLE_INDEX_BITS = 26, HANDLE_INDEX_MASK = (1 << HANDLE_INDEX_BITS) - 1 };

struct handle_slot {
    void *object;
    int owner;          /* a rank, or -1 while the slot is free */
    uint32_t next_free; /* an index plus one */
};

/* All zeros is empty. */
struct handle_table {
    VECTOR(struct handle_slot) slots;
    uint32_t first_free;
};

/* The two top bits are set in the handles that we make, and in no predefined one. */
static inline uint32_t first_handle_of(enum handle_kind kind)
{
    return 0xC0000000U | (uint32_t)kind << HANDLE_INDEX_BITS;
}

static inline enum handle_kind handle_kind_of(int handle)
{
    return (uint32_t)handle >> HANDLE_INDEX_BITS & (HANDLE_KINDS - 1);
}

static inline bool handle_is_predefined(int handle)
{
    return (uint32_t)handle < first_handle_of(0);
}

void handle_table_grow(struct handle_table *table);

static inline int handle_create(struct handle_table *tables, enum handle_kind kind, void *object,
                                int owner)
{
    struct handle_table *table = &tables[kind];
    if (UNLIKELY(!table->first_free))
        handle_table_grow(table);
    uint32_t index = table->first_free - 1;
    table->first_free = table->slots.items[index].next_free;
    table->slots.items[index] = (struct handle_slot){object, owner, 0};
    return (int)(first_handle_of(kind) | index);
}

/* Null for any integer that is not a live handle of this kind and owner. */
static inline void *handle_object(const struct handle_table *tables, enum handle_kind kind,
                                  int handle, int owner)
{
    uint32_t index = (uint32_t)handle - first_handle_of(kind);
    const struct handle_table *table = &tables[kind];
    return index < table->slots.count && table->slots.items[index].owner == owner
               ? table->slots.items[index].object
               : NULL;
}

/* Requires a live handle. */
static inline void handle_release(struct handle_table *tables, int handle)
{
    struct handle_table *table = &tables[handle_kind_of(handle)];
    uint32_t index = (uint32_t)handle & HANDLE_INDEX_MASK;
    table->slots.items[index] = (struct handle_slot){NULL, -1, table->first_free};
    table->first_free = index + 1;
}
