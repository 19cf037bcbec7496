/* Puts the messages of ranks on the network between their hosts. */
#pragma once

#include "smpi/core/comm.h"

enum { ENVELOPE_BYTES = 16 };

/* Starts a transfer, and takes over the reference to its path. Inlined, so that the parties cost
 * nothing on a platform that does not vary. */
static ALWAYS_INLINE void transport_carry(struct world *world, struct path *path,
                                          struct parties parties, double bytes, double head_start,
                                          void (*on_end)(void *subject), void *subject)
{
    if (UNLIKELY(world->conditions.live))
        live_transfer(world->conditions.live, path, parties, bytes, head_start, on_end, subject);
    else
        network_transfer(&world->network, path, bytes, head_start, on_end, subject);
    path_unref(path);
}

/* Sends a payload with its envelope, then calls on_end(subject). */
void transport_send(const struct endpoint *from, const struct endpoint *to, int64_t payload,
                    void (*on_end)(void *subject), void *subject);
/* The same for a small message, which may have to wait its turn behind earlier ones to that rank.
 * Were they all to share the bandwidth, the first would arrive with the last, and no pipeline
 * would overlap. */
void transport_send_small(const struct endpoint *from, const struct endpoint *to, int64_t payload,
                          void (*on_end)(void *subject), void *subject);

/* How long an envelope alone would travel before it uses any bandwidth. */
double transport_envelope_delay(const struct endpoint *from, const struct endpoint *to);
