/* The portable representation "external32": big-endian, IEEE 754, with sizes that the standard
 * fixes. A type's size in it is its `external_size`. */
#pragma once

#include "smpi/core/span.h"

/* Writes all of a span: span->count * span->type->external_size bytes. */
void external32_pack(const struct span *span, void *external);
/* Fills a span with as many basic elements as `bytes` hold whole, or as it has room for. Returns
 * how many packed bytes of the span that is. */
int64_t external32_unpack(const struct span *span, const void *external, int64_t bytes);
