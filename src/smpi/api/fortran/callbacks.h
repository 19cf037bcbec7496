/* The calls that Fortran cannot share with C, because it holds attributes as integers or passes a
 * callback's arguments by reference. Operations and error handlers are called alike in both. */
#pragma once

#include <mpi.h>

/* Generated from the chapters' `in_fortran`. */
__typeof__(PMPI_Comm_create_keyval) fortran_Comm_create_keyval, fortran_Type_create_keyval,
    fortran_Win_create_keyval, fortran_Keyval_create;
__typeof__(PMPI_Comm_set_attr) fortran_Comm_set_attr, fortran_Type_set_attr, fortran_Win_set_attr,
    fortran_Attr_put;
__typeof__(PMPI_Comm_get_attr) fortran_Comm_get_attr, fortran_Type_get_attr, fortran_Win_get_attr,
    fortran_Attr_get;
__typeof__(PMPI_Grequest_start) fortran_Grequest_start;

int fortran_Register_datarep(const char *name, void *read, void *write, void *extent_of,
                             void *state);

/* Being out of the compiler's sight is all its work. */
static inline void fortran_F_sync_reg(void *buffer)
{
    (void)buffer;
}
