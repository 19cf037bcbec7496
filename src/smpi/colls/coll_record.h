/* Tells a world's stream of events of a rank's part in a collective call. */
#pragma once

#include "report/stream.h"
#include "smpi/colls/collective.h"

/* Before its first message. */
struct collective_part *stream_join(const struct collective *collective, const struct coll *coll,
                                    const struct algorithm *algorithm);
/* After its last. Frees the part. */
void stream_leave(struct collective_part *part, struct world *world);
