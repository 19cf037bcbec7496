/* Collectives on intercommunicators, as MPICH does them: the first ranks of the two sides exchange,
 * and each side runs an ordinary collective before or after, with the algorithm configured for it.
 *
 * Peers are ranks of the remote side. On the root's side every rank has the root MPI_ROOT, and all
 * but the root itself have no buffers. */
#pragma once

#include "smpi/colls/algorithms.h"

/* There is none for a scan. */
extern const struct algorithm inter_algorithms[COLL_OPERATIONS];
