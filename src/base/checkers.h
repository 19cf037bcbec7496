/* AddressSanitizer and Valgrind, which must be told of our stacks and kept from our swaps. We are
 * built with neither, and find out at run time whether one is there. */
#pragma once

#include "base/util.h"

/* For code that reads a program's memory whole, with the sanitizer's guards in it. It matters only
 * when Maquette itself is built with the sanitizer. */
#define NOT_SANITIZED __attribute__((no_sanitize_address))

bool checker_is_valgrind(void);
