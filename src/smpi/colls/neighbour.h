/* The neighbourhood collectives, which differ only in their blocks: a rank posts a send and a
 * receive for each edge of its communicator's topology, and waits for all. */
#pragma once

#include "smpi/colls/algorithms.h"

enum { COLL_NEIGHBOURS = -1 }; /* as the operation of a call */

extern const struct algorithm neighbour_exchange;
