#include "smpi/colls/pipeline.h"

int64_t variant_segment_bytes(const struct variant *variant, int ranks, int64_t bytes)
{
    return variant->segment_rule ? variant->segment_rule(ranks, bytes) : variant->segment_bytes;
}

static inline struct pipeline cut(struct span whole, int64_t segment_bytes,
                                  const struct variant *variant)
{
    struct pipeline pipeline = {whole, row_cut(whole, 1, whole.count), variant->ahead,
                                variant->sending};
    if (segment_bytes == 0 || span_bytes(&whole) <= segment_bytes) {
        if (variant->full_segments)
            pipeline = (struct pipeline){whole, pipeline.segments};
        return pipeline;
    }
    int64_t step = max_int64(segment_bytes / whole.type->size, 1);
    int64_t left_out = variant->full_segments ? whole.count % step : 0;
    pipeline.segments = row_segments(span_slice(whole, 0, whole.count - left_out), step);
    return pipeline;
}

/* What the segments leave out of a vector like theirs. */
static struct span rest_of(const struct pipeline *pipeline, struct span vector)
{
    int64_t done = pipeline->segments.span.count;
    return span_slice(vector, done, vector.count - done);
}

static void pass_on(struct coll *coll, const struct pipeline *pipeline, int peer, int segment)
{
    (pipeline->sending == SEND_IN_TURN ? coll_send : coll_post_send)(
        coll, peer, block_at(&pipeline->segments, segment));
}

inline struct pipeline pipeline_begin_bcast(struct coll *coll, const struct coll_args *args,
                                            const struct variant *variant)
{
    struct span whole = args->receive.span;
    bool is_root = coll->rank == args->root;
    int64_t segment_bytes = variant_segment_bytes(variant, coll->size, span_bytes(&whole));
    if (segment_bytes > 0)
        whole = coll_packed(coll, whole, is_root);
    if (variant->via_first && args->root != 0) {
        coll_hand_over(coll, args->root, whole, 0, whole);
        if (is_root) /* it gets the vector again, and its buffer may be read-only */
            whole = coll_scratch_copy(coll, coll_packed(coll, whole, true));
    }
    return cut(whole, segment_bytes, variant);
}

inline void pipeline_end_bcast(struct coll *coll, const struct coll_args *args,
                               const struct pipeline *pipeline)
{
    struct span rest = rest_of(pipeline, pipeline->whole);
    if (rest.count > 0)
        coll_run(coll, COLL_BCAST, vector_args(rest, rest, NULL, args->root));
    if (coll->rank != args->root)
        coll_unpack(coll, args->receive.span, pipeline->whole);
}

inline void pipeline_down(struct coll *coll, const struct pipeline *pipeline,
                          const struct node *node)
{
    int count = pipeline->segments.number;
    for (int segment = 0, posted = 0; segment < count; segment++) {
        if (pipeline->ahead == 0 || node->parent == MPI_PROC_NULL) {
            coll_receive(coll, node->parent, block_at(&pipeline->segments, segment));
        } else {
            for (; posted < count && posted - segment <= pipeline->ahead; posted++)
                coll_expect(coll, node->parent, block_at(&pipeline->segments, posted));
            coll_await(coll);
        }
        for (int left = node->child_count; left > 0; left--) {
            pass_on(coll, pipeline, node->children[node->child_count - left], segment);
            if (pipeline->sending == SEND_BY_THREES && left % 3 == 1)
                coll_wait(coll);
        }
    }
    if (pipeline->sending == SEND_POSTED)
        coll_wait(coll);
}

struct pipeline pipeline_begin_reduce(struct coll *coll, const struct coll_args *args,
                                      const struct variant *variant, bool combines)
{
    struct span partial = args->send.span;
    if (combines) {
        partial = coll->rank == args->root ? args->receive.span
                                           : coll_scratch(coll, partial, partial.count);
        coll_copy(coll, partial, args->send.span);
    }
    return cut(partial, variant_segment_bytes(variant, coll->size, span_bytes(&partial)), variant);
}

void pipeline_end_reduce(struct coll *coll, const struct coll_args *args,
                         const struct pipeline *pipeline, int top)
{
    struct span done = pipeline->segments.span;
    struct span result = coll->rank == args->root ? args->receive.span : pipeline->whole;
    coll_hand_over(coll, top, done, args->root, span_slice(result, 0, done.count));
    struct span rest = rest_of(pipeline, args->send.span);
    if (rest.count > 0)
        coll_run_as(coll, COLL_REDUCE, "default",
                    vector_args(rest, rest_of(pipeline, result), args->op, args->root));
}

/* What a node receives: for each segment, a message from each child. They share `slots` buffers. */
struct inflow {
    const struct blocks *segments;
    int children;
    int64_t slots;
    struct span room;
};

static struct span buffer_for(const struct inflow *inflow, int64_t message)
{
    return span_slice(inflow->room, message % inflow->slots * inflow->segments->step,
                      block_at(inflow->segments, (int)(message / inflow->children)).count);
}

void pipeline_up(struct coll *coll, const struct pipeline *pipeline, const struct node *node,
                 const struct op *op)
{
    const struct blocks *segments = &pipeline->segments;
    int64_t messages = (int64_t)segments->number * node->child_count;
    int64_t slots = min_int64(messages, (int64_t)pipeline->ahead + 1);
    struct inflow inflow = {segments, node->child_count, slots,
                            coll_scratch(coll, segments->span, slots * segments->step)};
    int64_t taken = 0;
    int64_t posted = 0;
    for (int segment = 0; segment < segments->number; segment++) {
        for (int i = 0; i < node->child_count; i++, taken++) {
            for (; posted < min_int64(messages, taken + slots); posted++)
                coll_expect(coll, node->children[posted % node->child_count],
                            buffer_for(&inflow, posted));
            coll_await(coll);
            coll_combine(coll, op, block_at(segments, segment), buffer_for(&inflow, taken),
                         node->children[i] < coll->rank);
        }
        pass_on(coll, pipeline, node->parent, segment);
    }
    coll_wait(coll);
}
