/* A lock for ranks, which are served in their order of coming. Those of one party may be inside
 * together. All zeros is an open gate. */
#pragma once

#include "smpi/core/world.h"

enum party { PARTY_ALONE, PARTY_SHARED, PARTY_EXCLUSIVE };

struct gate {
    struct list_node *queue;
    int inside;
    enum party party;
};

/* Blocks the rank until it is inside. */
void gate_enter(struct gate *gate, struct rank *rank, enum party party);
void gate_leave(struct gate *gate);
