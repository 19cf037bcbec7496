/* Who sends how much to whom, over which links, and in messages of which sizes. */
#pragma once

#include "report/stream.h"

/* `link_count` is that of the stream's network. */
struct listener *traffic_create(struct stream *stream, size_t link_count);
