/* The integers by which a program names the objects that it has made. All ranks share the tables,
 * and each handle is valid only for the rank that got it.
 *
 * A handle's low bits, as many as its table needs, are its slot. The rest of its index counts the
 * slot's uses, so a stale handle stays invalid until its slot has run through all its numbers. */
#pragma once

#include "base/util.h"

/* The value of bits 26 to 29 of a handle, as in MPICH. Messages take a number that it leaves
 * free. */
enum handle_kind {
    HANDLE_COMM = 1,
    HANDLE_GROUP = 2,
    HANDLE_DATATYPE = 3,
    HANDLE_FILE = 4,
    HANDLE_ERRHANDLER = 5,
    HANDLE_OP = 6,
    HANDLE_INFO = 7,
    HANDLE_WIN = 8,
    HANDLE_KEYVAL = 9,
    HANDLE_REQUEST = 11,
    HANDLE_REQUEST_CLASS = 13,
    HANDLE_SESSION = 14,
    HANDLE_MESSAGE = 15,
    HANDLE_KINDS
};

enum { HANDLE_INDEX_BITS = 26, HANDLE_INDEX_MASK = (1 << HANDLE_INDEX_BITS) - 1 };

struct handle_slot {
    union {
        void *object;
        uint32_t next_free; /* a position plus one */
    };
    int owner;       /* a rank, or -1 while the slot is free */
    uint32_t handle; /* while it is free: the next that it will give */
};

/* All zeros is empty. */
struct handle_table {
    struct handle_slot *slots;
    uint32_t size; /* a power of two */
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

static inline struct handle_slot *handle_slot(const struct handle_table *table, uint32_t handle)
{
    return &table->slots[handle & (table->size - 1)];
}

static inline uint32_t handle_after(uint32_t handle, uint32_t step)
{
    return (handle & ~(uint32_t)HANDLE_INDEX_MASK) | ((handle + step) & HANDLE_INDEX_MASK);
}

/* Requires that no slot is free. */
void handle_table_grow(struct handle_table *table, enum handle_kind kind);

static inline int handle_create(struct handle_table *tables, enum handle_kind kind, void *object,
                                int owner)
{
    struct handle_table *table = &tables[kind];
    if (UNLIKELY(!table->first_free))
        handle_table_grow(table, kind);
    struct handle_slot *slot = &table->slots[table->first_free - 1];
    table->first_free = slot->next_free;
    slot->object = object;
    slot->owner = owner;
    return (int)slot->handle;
}

/* Null for any integer that is not a live handle of this kind and owner. */
static inline void *handle_object(const struct handle_table *tables, enum handle_kind kind,
                                  int handle, int owner)
{
    if (UNLIKELY(!tables[kind].size))
        return NULL;
    const struct handle_slot *slot = handle_slot(&tables[kind], (uint32_t)handle);
    return slot->handle == (uint32_t)handle && slot->owner == owner ? slot->object : NULL;
}

/* Makes the slot of this handle the first free one. */
static inline void handle_vacate(struct handle_table *table, uint32_t next_handle)
{
    struct handle_slot *slot = handle_slot(table, next_handle);
    *slot = (struct handle_slot){.next_free = table->first_free, -1, next_handle};
    table->first_free = (uint32_t)(slot - table->slots) + 1;
}

/* Requires a live handle. */
static inline void handle_release(struct handle_table *tables, int handle)
{
    struct handle_table *table = &tables[handle_kind_of(handle)];
    handle_vacate(table, handle_after((uint32_t)handle, table->size));
}
