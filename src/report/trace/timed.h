/* What the formats with dates have in common: which states and messages a trace shows, and which
 * receive ends which message. Events reach a format in the order of their dates. */
#pragma once

#include "base/list.h"
#include "report/trace/trace.h"

enum { REGION_COMPUTING, REGION_SLEEPING, FIRST_CALL_REGION, NO_REGION = -1 };

/* A message, from the start of its send until a rank finds it received. */
struct arrow {
    struct list_node node;
    int from, to, tag;
    int64_t bytes, serial;
};

struct timed_trace;

/* A format takes messages either as arrows or as posts, and leaves the other functions null. */
struct timed_format {
    void (*add_rank)(struct timed_trace *trace, int rank, int host);
    void (*enter)(struct timed_trace *trace, int rank, int region, const struct site *site);
    void (*leave)(struct timed_trace *trace, int rank, int region);
    void (*begin_arrow)(struct timed_trace *trace, const struct arrow *arrow);
    void (*end_arrow)(struct timed_trace *trace, const struct arrow *arrow);
    void (*post)(struct timed_trace *trace, const struct post *post, bool is_complete);
    bool (*finish)(struct timed_trace *trace, struct diag *diag);
};

/* The first member of a format's own struct. */
struct timed_trace {
    struct listener listener;
    const struct timed_format *format;
    struct stream *stream;
    const struct config *config;
    VECTOR(const char *) region_names;
    VECTOR(int) region_of_site, region_of_rank;
    struct map arrows; /* lists of those under way, by their ends and their envelope */
    int64_t arrow_count;
};

/* Allocates `bytes` of zeros, and fills in the start. */
void *timed_trace_create(size_t bytes, const struct timed_format *format,
                         const struct trace_request *request);

static inline double timed_now(const struct timed_trace *trace)
{
    return trace->stream->sim->now;
}

static inline struct host_name timed_host_name(const struct timed_trace *trace, int host)
{
    return platform_host_name(trace->stream->platform, host);
}
