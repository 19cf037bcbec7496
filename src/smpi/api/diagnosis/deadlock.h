/* Why a run can go no further, and what it has left undelivered. The texts are the caller's. */
#pragma once

#include "smpi/core/world.h"

/* Who waits for whom, the near misses, and where the ranks are: whole lines. */
char *deadlock_explain(struct world *world);

/* A warning about the messages that were never received; null if there are none. */
char *unreceived_explain(struct world *world);
