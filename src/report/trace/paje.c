/* Paje's format, with the event numbers, types and names that SimGrid gives its traces. */
#include "base/version.h"
#include "report/trace/timed.h"
#include "report/trace/trace_text.h"

/* The aliases of the types. A rank's is its number plus one; a host's is its number after an h. */
#define RANK_TYPE "1"
#define STATE_TYPE "2"
#define LINK_TYPE "3"
#define HOST_TYPE "4"

#define ALIASED "Alias string,Type string,"
#define DATED "Time date,Type string,Container string"

/* In the order of their numbers. */
static const char *const event_definitions[][2] = {
    {"DefineContainerType", ALIASED "Name string"},
    {"DefineVariableType", ALIASED "Name string,Color color"},
    {"DefineStateType", ALIASED "Name string"},
    {"DefineEventType", ALIASED "Name string"},
    {"DefineLinkType", ALIASED "StartContainerType string,EndContainerType string,Name string"},
    {"DefineEntityValue", ALIASED "Name string,Color color"},
    {"CreateContainer", "Time date," ALIASED "Container string,Name string"},
    {"DestroyContainer", "Time date,Type string,Name string"},
    {"SetVariable", DATED ",Value double"},
    {"AddVariable", DATED ",Value double"},
    {"SubVariable", DATED ",Value double"},
    {"SetState", DATED ",Value string"},
    {"PushState", DATED ",Value string"},
    {"PopState", DATED},
    {"ResetState", DATED},
    {"StartLink", DATED ",Value string,StartContainer string,Key string"},
    {"EndLink", DATED ",Value string,EndContainer string,Key string"},
    {"NewEvent", DATED ",Value string"},
};

enum { START_LINK = 15 };

struct paje {
    struct timed_trace trace;
    size_t defined_regions;
    struct map hosts; /* those that have a container */
    struct trace_text text;
};

#define DATE(trace) (trace)->config->trace_decimals, timed_now(trace)

static struct trace_text *text_of(struct timed_trace *trace)
{
    return &((struct paje *)trace)->text;
}

static void add_host(struct paje *paje, int host)
{
    if (map_set(&paje->hosts, (uint64_t)host, paje))
        return;
    put_text(&paje->text, "6 %t h%d " HOST_TYPE " 0 \"", DATE(&paje->trace), host);
    struct host_name name = timed_host_name(&paje->trace, host);
    /* The format has no escapes. */
    for (const char *next = name.text; *next; next++)
        put_character(&paje->text, (char)(strchr("\"\r\n", *next) ? '_' : *next));
    put_text(&paje->text, "\"\n");
}

static void add_rank(struct timed_trace *trace, int rank, int host)
{
    if (trace->config->trace_by_host)
        add_host((struct paje *)trace, host);
    put_text(text_of(trace), "6 %t %d " RANK_TYPE, DATE(trace), rank + 1);
    put_text(text_of(trace), trace->config->trace_by_host ? " h%d" : " 0", host);
    put_text(text_of(trace), " \"rank-%d\"\n", rank);
}

static void define_region(struct timed_trace *trace, int region)
{
    static const char *const colours[] = {
        "0.23 0.65 0.42", "0.6 0.6 0.6",  "0.18 0.44 0.82", "0.91 0.51 0.12", "0.84 0.24 0.24",
        "0.55 0.37 0.83", "0.88 0.4 0.7", "0.09 0.65 0.72", "0.64 0.65 0.11", "0.6 0.4 0.28"};
    int call_colours = (int)LENGTH(colours) - FIRST_CALL_REGION;
    bool is_call = region >= FIRST_CALL_REGION;
    put_text(text_of(trace), "5 s%d " STATE_TYPE " %s%s \"%s\"\n", region, is_call ? "P" : "",
             trace->region_names.items[region],
             colours[is_call ? FIRST_CALL_REGION + region % call_colours : region]);
}

static void enter(struct timed_trace *trace, int rank, int region, const struct site *site)
{
    (void)site;
    struct paje *paje = (struct paje *)trace;
    while (paje->defined_regions < trace->region_names.count)
        define_region(trace, (int)paje->defined_regions++);
    put_text(&paje->text, "12 %t " STATE_TYPE " %d s%d\n", DATE(trace), rank + 1, region);
}

static void leave(struct timed_trace *trace, int rank, int region)
{
    (void)region;
    put_text(text_of(trace), "13 %t " STATE_TYPE " %d\n", DATE(trace), rank + 1);
}

static void put_link(struct timed_trace *trace, int event, int rank, const struct arrow *arrow)
{
    put_text(text_of(trace), "%d %t " LINK_TYPE " 0 PTP %d %d_%d_%d_%D", event, DATE(trace),
             rank + 1, arrow->from + 1, arrow->to + 1, arrow->tag, arrow->serial);
    put_text(text_of(trace), event == START_LINK && trace->config->trace_sizes ? " %D\n" : "\n",
             arrow->bytes);
}

static void begin_arrow(struct timed_trace *trace, const struct arrow *arrow)
{
    put_link(trace, START_LINK, arrow->from, arrow);
}

static void end_arrow(struct timed_trace *trace, const struct arrow *arrow)
{
    put_link(trace, START_LINK + 1, arrow->to, arrow);
}

static bool finish(struct timed_trace *trace, struct diag *diag)
{
    for (size_t rank = 0; rank < trace->region_of_rank.count; rank++)
        put_text(text_of(trace), "7 %t " RANK_TYPE " %d\n", DATE(trace), (int)rank + 1);
    return trace_text_commit(text_of(trace), diag);
}

static void put_header(FILE *file, const struct trace_request *request)
{
    put_comment(file, "This file was generated using " MAQUETTE_VERSION_TEXT);
    put_comment(file, request->command);
    put_comment(file, request->comment);
    for (size_t number = 0; number < LENGTH(event_definitions); number++) {
        fprintf(file, "%%EventDef Paje%s %zu\n", event_definitions[number][0], number);
        text_list fields = text_split(event_definitions[number][1], ",");
        vector_each (field, &fields)
            fprintf(file, "%%       %s\n", *field);
        text_list_free(&fields);
        if (number == START_LINK && request->config->trace_sizes)
            fputs("%       Size string\n", file);
        fputs("%EndEventDef\n", file);
    }
    fputs(request->config->trace_by_host ? "0 " HOST_TYPE " 0 HOST\n0 " RANK_TYPE " " HOST_TYPE
                                           " MPI\n"
                                         : "0 " RANK_TYPE " 0 MPI\n",
          file);
    fputs("2 " STATE_TYPE " " RANK_TYPE " MPI_STATE\n", file);
    fputs("4 " LINK_TYPE " 0 " RANK_TYPE " " RANK_TYPE " MPI_LINK\n", file);
    fflush(file);
}

struct listener *paje_create(const struct trace_request *request, struct diag *diag)
{
    static const struct timed_format format = {add_rank,  enter, leave, begin_arrow,
                                               end_arrow, NULL,  finish};
    struct paje *paje = timed_trace_create(sizeof *paje, &format, request);
    if (!output_open(&paje->text.file, request->path, diag))
        return NULL;
    put_header(paje->text.file.stream, request);
    return &paje->trace.listener;
}
