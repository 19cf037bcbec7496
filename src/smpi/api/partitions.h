/* The calls of partitioned communication. */
#pragma once

#include "smpi/api/checks.h"

int call_prepare_partitioned(struct call *call, bool is_send, const struct span *first,
                             int partitions, int peer, int tag, struct request **request);
/* The partitions from `low` to `high`, or the items of `list` at those positions. */
int call_make_ready(struct call *call, struct request *request, const int64_t *list, int low,
                    int high);
int call_test_partition(struct call *call, MPI_Request handle, int partition, int64_t *flag);
