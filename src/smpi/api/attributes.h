/* Attributes of communicators, datatypes and windows, and their keys.
 *
 * They are filed under the rank and the handle of their object, which therefore holds nothing, and
 * costs nothing while no rank has any. Every function here needs the rank resident, and may run
 * the program's callbacks. */
#pragma once

#include "smpi/api/checks.h"

/* How a binding passes values, and so how the callbacks that it registers are called. Fortran's
 * take every argument by reference, and an error code last. */
enum attribute_style {
    ATTRIBUTE_POINTER, /* C */
    ATTRIBUTE_INTEGER, /* Fortran's MPI-1 names: INTEGER */
    ATTRIBUTE_ADDRESS, /* Fortran: INTEGER(KIND=MPI_ADDRESS_KIND) */
};

/* Returns the new key, for objects of that kind. Either callback may be null. */
int keyval_create(struct call *call, enum handle_kind kind, enum attribute_style style,
                  any_function *copy, any_function *delete, intptr_t extra_state);
/* MPICH's C++ bindings have a key's callbacks called through these. A `style` of 0 is a pointer. */
struct keyval;
typedef int copy_proxy(any_function *copy, int object, int key, intptr_t extra_state, int style,
                       intptr_t in, intptr_t *out, int *flag);
typedef int delete_proxy(any_function *delete, int object, int key, int style, intptr_t value,
                         intptr_t extra_state);
void keyval_set_proxies(struct keyval *keyval, copy_proxy *copy, delete_proxy *delete);
int call_free_keyval(struct call *call, enum handle_kind kind, int *key);

/* `object` is a handle that has been checked. */
int call_set_attribute(struct call *call, int object, int key, enum attribute_style style,
                       intptr_t value);
/* If it is found, stores a pointer, an int or an MPI_Aint at `value`, as the style says. */
int call_get_attribute(struct call *call, int object, int key, enum attribute_style style,
                       void *value, int64_t *found);
int call_delete_attribute(struct call *call, int object, int key);

/* Runs the copy callbacks. If one fails, sets the call's error and frees the duplicate. */
void inherit_attributes(struct call *call, int original, int *duplicate, int (*free)(int *));
/* The newest first. Stops at a callback that fails, and sets the call's error. */
bool delete_attributes(struct call *call, int object);
