/* Puts the messages of ranks on the network between their hosts. */
#pragma once

#include "smpi/core/comm.h"

enum { ENVELOPE_BYTES = 16 };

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
