/* Partitioned communication. A send and a receive are paired for good when the second is made.
 * A partition leaves once it is ready and the receive has started, and both requests complete when
 * the last has arrived. */
#pragma once

#include "smpi/core/task.h"

struct partitioned;

/* An inactive persistent request. `first` is the first of the partitions, which follow each
 * other. */
struct request *partitioned_create(bool is_send, struct endpoint *endpoint,
                                   const struct span *first, int partitions, int peer, int tag);

/* Null unless the request is a partitioned one, in that direction. */
struct partitioned *partitioned_of(struct request *request, bool is_send);
int partitioned_count(const struct partitioned *side);

/* Of a pending send. False if the partition was ready already. */
bool partitioned_make_ready(struct partitioned *send, int partition);
bool partitioned_has_arrived(const struct partitioned *receive, int partition);
