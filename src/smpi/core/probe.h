/* Looking at a message without receiving it. Both may block, and settle the rank's debts. */
#pragma once

#include "smpi/core/message.h"

/* The message that a receive would get, or null if none can be seen yet. */
struct message *probe_once(struct endpoint *endpoint, int source, int tag);
struct message *probe_until_found(struct endpoint *endpoint, int source, int tag);

struct status probe_status(const struct message *message);
