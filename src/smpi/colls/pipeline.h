/* A vector that flows along a tree, whole or in segments, so that a node passes one on while the
 * next comes in. The nodes here name ranks. */
#pragma once

#include "smpi/colls/patterns.h"

struct pipeline {
    struct span whole; /* where the rank holds the vector, or its partial result */
    struct blocks segments;
    int ahead;
    enum sending sending;
};

/* 0 if the variant keeps such a vector whole. */
int64_t variant_segment_bytes(const struct variant *variant, int ranks, int64_t bytes);

/* A broadcast is these two around one or several pipeline_down(). With segments, `whole` is packed.
 */
struct pipeline pipeline_begin_bcast(struct coll *coll, const struct coll_args *args,
                                     const struct variant *variant);
void pipeline_end_bcast(struct coll *coll, const struct coll_args *args,
                        const struct pipeline *pipeline);
void pipeline_down(struct coll *coll, const struct pipeline *pipeline, const struct node *node);

/* Likewise for a reduction, which ends at rank `top`. A rank that `combines` works on a copy. */
struct pipeline pipeline_begin_reduce(struct coll *coll, const struct coll_args *args,
                                      const struct variant *variant, bool combines);
void pipeline_end_reduce(struct coll *coll, const struct coll_args *args,
                         const struct pipeline *pipeline, int top);
/* A child of lower rank comes before the rank's own vector, and one of higher rank after. */
void pipeline_up(struct coll *coll, const struct pipeline *pipeline, const struct node *node,
                 const struct op *op);
