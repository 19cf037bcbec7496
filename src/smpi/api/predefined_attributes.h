/* The attributes that MPI itself gives to communicators and windows, such as MPI_TAG_UB. */
#pragma once

#include "smpi/api/attributes.h"

/* Where the value is, and in which style it is written; null for any other key. Fortran's keys are
 * C's plus one. */
const void *predefined_attribute(const struct call *call, int object, int key,
                                 enum attribute_style *style);
