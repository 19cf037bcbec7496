/* Chrome's JSON trace events, which Perfetto reads. A host is a process, and a rank a thread. */
#include "base/version.h"
#include "report/json.h"
#include "report/trace/timed.h"
#include "report/trace/trace_text.h"

struct chrome {
    struct timed_trace trace;
    text_list places; /* by site, as JSON strings; null until they are needed */
    struct map hosts; /* those that have a name */
    struct trace_text text;
};

/* Up to its last member. Some readers take thread numbers to be those of processes too. */
static struct trace_text *begin_event(struct timed_trace *trace, const char *phase, int rank)
{
    enum { MICROSECOND_DECIMALS = 6 };
    struct trace_text *text = &((struct chrome *)trace)->text;
    int decimals = (int)max_int64(trace->config->trace_decimals - MICROSECOND_DECIMALS, 0);
    put_text(text, ",\n{\"ph\":\"%s\",\"ts\":%t,\"pid\":%d,\"tid\":%d", phase, decimals,
             timed_now(trace) * 1e6, MAX_RANKS + 1 + trace->stream->ranks.items[rank].host,
             rank + 1);
    return text;
}

static void add_rank(struct timed_trace *trace, int rank, int host)
{
    if (!map_set(&((struct chrome *)trace)->hosts, (uint64_t)host, trace)) {
        char *name = json_string(timed_host_name(trace, host).text);
        put_text(begin_event(trace, "M", rank),
                 ",\"name\":\"process_name\",\"args\":{\"name\":%s}}", name);
        memory_free(name);
    }
    put_text(begin_event(trace, "M", rank),
             ",\"name\":\"thread_name\",\"args\":{\"name\":\"rank %d\"}}", rank);
}

static const char *place_of(struct chrome *chrome, const struct site *site)
{
    while (chrome->places.count <= site->number)
        vector_push(&chrome->places, NULL);
    char **quoted = &chrome->places.items[site->number];
    if (!*quoted) {
        char *place = site_place(site);
        *quoted = json_string(place);
        memory_free(place);
    }
    return *quoted;
}

static void enter(struct timed_trace *trace, int rank, int region, const struct site *site)
{
    put_text(begin_event(trace, "B", rank), ",\"name\":\"%s\",\"args\":{\"%s\":%s}}",
             trace->region_names.items[region], region < FIRST_CALL_REGION ? "until" : "place",
             place_of((struct chrome *)trace, site));
}

static void leave(struct timed_trace *trace, int rank, int region)
{
    (void)region;
    put_text(begin_event(trace, "E", rank), "}");
}

#define FLOW ",\"cat\":\"message\",\"name\":\"message\",\"id\":%D"

static void begin_arrow(struct timed_trace *trace, const struct arrow *arrow)
{
    put_text(begin_event(trace, "s", arrow->from), FLOW ",\"args\":{\"bytes\":%D,\"tag\":%d}}",
             arrow->serial, arrow->bytes, arrow->tag);
}

static void end_arrow(struct timed_trace *trace, const struct arrow *arrow)
{
    put_text(begin_event(trace, "f", arrow->to), FLOW ",\"bp\":\"e\"}", arrow->serial);
}

static bool finish(struct timed_trace *trace, struct diag *diag)
{
    struct trace_text *text = &((struct chrome *)trace)->text;
    put_text(text, "\n]}\n");
    return trace_text_commit(text, diag);
}

struct listener *chrome_create(const struct trace_request *request, struct diag *diag)
{
    static const struct timed_format format = {add_rank,  enter, leave, begin_arrow,
                                               end_arrow, NULL,  finish};
    struct chrome *chrome = timed_trace_create(sizeof *chrome, &format, request);
    if (!output_open(&chrome->text.file, request->path, diag))
        return NULL;
    char *command = json_string(request->command);
    char *comment = json_string(request->comment);
    /* The first event is there for every other to follow a comma. */
    put_text(
        &chrome->text,
        "{\"displayTimeUnit\":\"ns\",\n\"otherData\":{\"version\":\"" MAQUETTE_VERSION_TEXT
        "\",\"command\":%s,\"comment\":%s},\n\"traceEvents\":[\n"
        "{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_sort_index\",\"args\":{\"sort_index\":0}}",
        command, comment, MAX_RANKS + 1 + request->stream->ranks.items[0].host);
    memory_free(command);
    memory_free(comment);
    return &chrome->trace.listener;
}
