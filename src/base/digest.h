/* Tells quickly whether many bytes have changed. A change within one word always shows. */
#pragma once

#include "base/util.h"

/* The bytes may be unset, or hold a sanitizer's guards. */
uint64_t digest_add(uint64_t digest, const void *start, size_t bytes);
