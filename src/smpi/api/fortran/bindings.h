/* What the generated Fortran entry points use. They follow gfortran's conventions: arguments come
 * by reference, an absent one is null, and the lengths of texts come last. */
#pragma once

#include "smpi/api/call.h"
#include "smpi/api/fortran/callbacks.h"
#include "smpi/api/fortran/conversions.h"
#include "smpi/api/fortran/sections.h"

#include <limits.h>
