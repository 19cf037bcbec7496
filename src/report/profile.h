/* The ranks' time: by date, by rank, by call, by call site and by collective algorithm. */
#pragma once

#include "report/stream.h"

struct listener *profile_create(struct stream *stream);
