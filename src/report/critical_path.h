/* The chain of causes that ends with the last rank's exit, and what its time is made of.
 *
 * Each actor carries the ledger of the chain that has brought it to the present. A transfer starts
 * with a share of its starter's. An actor that is woken by a transfer, or by another actor, drops
 * its own and takes over theirs: so whatever it merely waited through is not counted. */
#pragma once

#include "kernel/network.h"
#include "report/stream.h"

/* Also watches the stream's simulation, and its network. */
struct listener *critical_path_create(struct stream *stream, struct network *network);
