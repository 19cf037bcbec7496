#include "report/trace/otf2_archive.h"

#include "base/private_library.h"
#include "base/version.h"

#include <otf2/otf2.h>

// clang-format off
#define OTF2_FUNCTIONS(F) \
    F(OTF2_Error_RegisterCallback) F(OTF2_Error_GetDescription) F(OTF2_Archive_Open) \
    F(OTF2_Archive_Close) F(OTF2_Archive_SetFlushCallbacks) \
    F(OTF2_Archive_SetSerialCollectiveCallbacks) F(OTF2_Archive_SetCreator) \
    F(OTF2_Archive_SetDescription) F(OTF2_Archive_OpenEvtFiles) F(OTF2_Archive_CloseEvtFiles) \
    F(OTF2_Archive_OpenDefFiles) F(OTF2_Archive_CloseDefFiles) F(OTF2_Archive_GetEvtWriter) \
    F(OTF2_Archive_CloseEvtWriter) F(OTF2_Archive_GetDefWriter) F(OTF2_Archive_CloseDefWriter) \
    F(OTF2_Archive_GetGlobalDefWriter) F(OTF2_Archive_SetMemoryCallbacks) \
    F(OTF2_EvtWriter_Enter) F(OTF2_EvtWriter_Leave) F(OTF2_EvtWriter_MpiSend) \
    F(OTF2_EvtWriter_MpiRecv) F(OTF2_EvtWriter_MpiIsend) F(OTF2_EvtWriter_MpiIsendComplete) \
    F(OTF2_EvtWriter_MpiIrecvRequest) F(OTF2_EvtWriter_MpiIrecv) \
    F(OTF2_EvtWriter_MpiRequestCancelled) F(OTF2_EvtWriter_MpiCollectiveBegin) \
    F(OTF2_EvtWriter_MpiCollectiveEnd) F(OTF2_GlobalDefWriter_WriteClockProperties) \
    F(OTF2_GlobalDefWriter_WriteString) F(OTF2_GlobalDefWriter_WriteRegion) \
    F(OTF2_GlobalDefWriter_WriteSystemTreeNode) F(OTF2_GlobalDefWriter_WriteLocationGroup) \
    F(OTF2_GlobalDefWriter_WriteLocation) F(OTF2_GlobalDefWriter_WriteGroup) \
    F(OTF2_GlobalDefWriter_WriteComm)
// clang-format on
PRIVATE_LIBRARY(otf2, "libopen-trace-format2.so.10", OTF2_FUNCTIONS)

/* Messages name their peers in a communicator of all the ranks. Team n is communicator n + 1. */
enum { TICKS_PER_SECOND = 1000000000, ALL_RANKS = 0 };

static const struct operation {
    const char *name;
    OTF2_CollectiveOp number;
    bool has_root;
} operations[] = {
    {"allgather", OTF2_COLLECTIVE_OP_ALLGATHER},
    {"allgatherv", OTF2_COLLECTIVE_OP_ALLGATHERV},
    {"allreduce", OTF2_COLLECTIVE_OP_ALLREDUCE},
    {"alltoall", OTF2_COLLECTIVE_OP_ALLTOALL},
    {"alltoallv", OTF2_COLLECTIVE_OP_ALLTOALLV},
    {"alltoallw", OTF2_COLLECTIVE_OP_ALLTOALLW},
    {"barrier", OTF2_COLLECTIVE_OP_BARRIER},
    {"bcast", OTF2_COLLECTIVE_OP_BCAST, true},
    {"exscan", OTF2_COLLECTIVE_OP_EXSCAN},
    {"gather", OTF2_COLLECTIVE_OP_GATHER, true},
    {"gatherv", OTF2_COLLECTIVE_OP_GATHERV, true},
    {"reduce", OTF2_COLLECTIVE_OP_REDUCE, true},
    {"reduce_scatter", OTF2_COLLECTIVE_OP_REDUCE_SCATTER},
    {"scan", OTF2_COLLECTIVE_OP_SCAN},
    {"scatter", OTF2_COLLECTIVE_OP_SCATTER, true},
    {"scatterv", OTF2_COLLECTIVE_OP_SCATTERV, true},
};

bool otf2_archive_prepare(struct diag *diag)
{
    return otf2_load(diag);
}

int otf2_operation(const char *name)
{
    for (size_t i = 0; i < LENGTH(operations); i++)
        if (text_equals(operations[i].name, name))
            return (int)i;
    return -1;
}

static OTF2_TimeStamp ticks(double date)
{
    return (OTF2_TimeStamp)min_double(date * TICKS_PER_SECOND + 0.5, 0x1p63);
}

static void write_event(OTF2_EvtWriter *writer, const struct otf2_event *event)
{
    OTF2_TimeStamp date = ticks(event->date);
    uint32_t subject = (uint32_t)event->subject;
    uint32_t tag = (uint32_t)event->tag;
    uint64_t bytes = (uint64_t)event->bytes;
    switch (event->kind) {
    case EVENT_ENTER:
    case EVENT_LEAVE:
        (event->kind == EVENT_ENTER ? otf2.OTF2_EvtWriter_Enter
                                    : otf2.OTF2_EvtWriter_Leave)(writer, NULL, date, subject);
        return;
    case EVENT_SEND:
    case EVENT_RECV:
        (event->kind == EVENT_SEND ? otf2.OTF2_EvtWriter_MpiSend : otf2.OTF2_EvtWriter_MpiRecv)(
            writer, NULL, date, subject, ALL_RANKS, tag, bytes);
        return;
    case EVENT_ISEND:
    case EVENT_IRECV_END:
        (event->kind == EVENT_ISEND ? otf2.OTF2_EvtWriter_MpiIsend : otf2.OTF2_EvtWriter_MpiIrecv)(
            writer, NULL, date, subject, ALL_RANKS, tag, bytes, event->request);
        return;
    case EVENT_ISEND_END:
        otf2.OTF2_EvtWriter_MpiIsendComplete(writer, NULL, date, event->request);
        return;
    case EVENT_IRECV:
        otf2.OTF2_EvtWriter_MpiIrecvRequest(writer, NULL, date, event->request);
        return;
    case EVENT_CANCELLED:
        otf2.OTF2_EvtWriter_MpiRequestCancelled(writer, NULL, date, event->request);
        return;
    case EVENT_JOIN:
        otf2.OTF2_EvtWriter_MpiCollectiveBegin(writer, NULL, date);
        return;
    default:
        otf2.OTF2_EvtWriter_MpiCollectiveEnd(
            writer, NULL, date, operations[tag].number, (OTF2_CommRef)event->team + 1,
            operations[tag].has_root ? subject : OTF2_UNDEFINED_UINT32, bytes, event->request);
    }
}

struct writing {
    struct otf2_trace *trace;
    OTF2_Archive *archive;
    OTF2_GlobalDefWriter *definitions;
    OTF2_StringRef strings;
    OTF2_ErrorCode error; /* the first */
};

/* Returns how many. */
static uint64_t write_events(struct writing *writing, int rank)
{
    OTF2_Archive *archive = writing->archive;
    OTF2_EvtWriter *writer = otf2.OTF2_Archive_GetEvtWriter(archive, (OTF2_LocationRef)rank);
    uint64_t count = 0;
    struct otf2_event event;
    for (; !writing->error && spool_read(&writing->trace->spool, rank, &event, sizeof event);
         count++)
        write_event(writer, &event);
    otf2.OTF2_Archive_CloseEvtWriter(archive, writer);
    /* Readers expect a file of local definitions, even an empty one. */
    otf2.OTF2_Archive_CloseDefWriter(
        archive, otf2.OTF2_Archive_GetDefWriter(archive, (OTF2_LocationRef)rank));
    return count;
}

static OTF2_StringRef define_string(struct writing *writing, const char *text)
{
    otf2.OTF2_GlobalDefWriter_WriteString(writing->definitions, writing->strings, text);
    return writing->strings++;
}

static OTF2_StringRef define_numbered(struct writing *writing, const char *word, size_t number)
{
    char text[48];
    snprintf(text, sizeof text, "%s %zu", word, number);
    return define_string(writing, text);
}

static void define_regions(struct writing *writing)
{
    const struct timed_trace *trace = &writing->trace->trace;
    OTF2_StringRef nothing = define_string(writing, "");
    for (uint32_t region = 0; region < trace->region_names.count; region++) {
        OTF2_StringRef name = define_string(writing, trace->region_names.items[region]);
        otf2.OTF2_GlobalDefWriter_WriteRegion(
            writing->definitions, region, name, name, nothing, OTF2_REGION_ROLE_FUNCTION,
            region < FIRST_CALL_REGION ? OTF2_PARADIGM_USER : OTF2_PARADIGM_MPI,
            OTF2_REGION_FLAG_NONE, nothing, 0, 0);
    }
}

/* Writes each rank's events on the way, since its definition tells their number. */
static void define_ranks(struct writing *writing)
{
    const struct timed_trace *trace = &writing->trace->trace;
    OTF2_GlobalDefWriter *definitions = writing->definitions;
    OTF2_StringRef machine = define_string(writing, "machine");
    OTF2_StringRef node_class = define_string(writing, "node");
    otf2.OTF2_GlobalDefWriter_WriteSystemTreeNode(definitions, 0, machine, machine,
                                                  OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    struct map nodes = {0};
    for (uint32_t rank = 0; rank < trace->stream->ranks.count && !writing->error; rank++) {
        int host = trace->stream->ranks.items[rank].host;
        uintptr_t node = (uintptr_t)map_get(&nodes, (uint64_t)host);
        if (!node) {
            node = nodes.count + 1;
            map_set(&nodes, (uint64_t)host, (void *)node);
            otf2.OTF2_GlobalDefWriter_WriteSystemTreeNode(
                definitions, (uint32_t)node,
                define_string(writing, timed_host_name(trace, host).text), node_class, 0);
        }
        OTF2_StringRef name = define_numbered(writing, "rank", rank);
        otf2.OTF2_GlobalDefWriter_WriteLocationGroup(definitions, rank, name,
                                                     OTF2_LOCATION_GROUP_TYPE_PROCESS,
                                                     (uint32_t)node, OTF2_UNDEFINED_LOCATION_GROUP);
        otf2.OTF2_GlobalDefWriter_WriteLocation(definitions, rank, name,
                                                OTF2_LOCATION_TYPE_CPU_THREAD,
                                                write_events(writing, (int)rank), rank);
    }
    map_destroy(&nodes);
}

/* Group 0 lists the locations, and communicator n has group n + 1. */
static void define_communicators(struct writing *writing)
{
    const struct stream *stream = writing->trace->trace.stream;
    uint64_t *members = memory_zeroed(stream->ranks.count, sizeof *members);
    for (uint32_t comm = 0; comm <= stream->teams.count; comm++) {
        const struct team *team = comm == ALL_RANKS ? NULL : stream->teams.items[comm - 1];
        uint32_t size = team ? (uint32_t)team->size : (uint32_t)stream->ranks.count;
        for (uint32_t i = 0; i < size; i++)
            members[i] = team ? (uint64_t)team->members[i] : i;
        OTF2_StringRef name = team ? define_numbered(writing, "communicator", comm)
                                   : define_string(writing, "all ranks");
        for (uint32_t group = team ? comm + 1 : 0; group <= comm + 1; group++)
            otf2.OTF2_GlobalDefWriter_WriteGroup(
                writing->definitions, group, name,
                group == 0 ? OTF2_GROUP_TYPE_COMM_LOCATIONS : OTF2_GROUP_TYPE_COMM_GROUP,
                OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, size, members);
        otf2.OTF2_GlobalDefWriter_WriteComm(writing->definitions, comm, name, comm + 1,
                                            OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
    }
    memory_free(members);
}

static OTF2_ErrorCode note_error(void *writing, const char *file, uint64_t line,
                                 const char *function, OTF2_ErrorCode error, const char *format,
                                 va_list arguments)
{
    (void)file, (void)line, (void)function, (void)format, (void)arguments;
    OTF2_ErrorCode *first = &((struct writing *)writing)->error;
    if (error > OTF2_SUCCESS && !*first)
        *first = error;
    return error;
}

static OTF2_FlushType allow_flush(void *data, OTF2_FileType type, OTF2_LocationRef location,
                                  void *caller_data, bool is_final)
{
    (void)data, (void)type, (void)location, (void)caller_data, (void)is_final;
    return OTF2_FLUSH;
}

/* A writer gets one chunk, and must flush it to get another. Its own pool would take 128 MiB. */
static void *lend_chunk(void *data, OTF2_FileType type, OTF2_LocationRef location, void **chunk,
                        uint64_t bytes)
{
    (void)data, (void)type, (void)location;
    return *chunk ? NULL : (*chunk = memory_allocate(bytes));
}

static void take_chunk_back(void *data, OTF2_FileType type, OTF2_LocationRef location, void **chunk,
                            bool is_final)
{
    (void)data, (void)type, (void)location, (void)is_final;
    memory_free(*chunk);
    *chunk = NULL;
}

static void fill_archive(struct writing *writing)
{
    static const OTF2_FlushCallbacks flushing = {allow_flush, NULL};
    static const OTF2_MemoryCallbacks lending = {lend_chunk, take_chunk_back};
    OTF2_Archive *archive = writing->archive;
    otf2.OTF2_Archive_SetFlushCallbacks(archive, &flushing, NULL);
    otf2.OTF2_Archive_SetMemoryCallbacks(archive, &lending, NULL);
    otf2.OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    otf2.OTF2_Archive_SetCreator(archive, MAQUETTE_VERSION_TEXT);
    otf2.OTF2_Archive_SetDescription(archive, writing->trace->description);
    otf2.OTF2_Archive_OpenEvtFiles(archive);
    otf2.OTF2_Archive_OpenDefFiles(archive);
    writing->definitions = otf2.OTF2_Archive_GetGlobalDefWriter(archive);
    if (writing->error)
        return;
    otf2.OTF2_GlobalDefWriter_WriteClockProperties(writing->definitions, TICKS_PER_SECOND, 0,
                                                   ticks(timed_now(&writing->trace->trace)) + 1,
                                                   OTF2_UNDEFINED_TIMESTAMP);
    define_regions(writing);
    define_ranks(writing);
    define_communicators(writing);
    otf2.OTF2_Archive_CloseEvtFiles(archive);
    otf2.OTF2_Archive_CloseDefFiles(archive);
}

bool otf2_archive_write(struct otf2_trace *trace, const char *folder, const char *name,
                        struct diag *diag)
{
    enum { GROUP_BYTES_PER_RANK = 10 }; /* a definition must fit in a chunk */
    int64_t chunk = (int64_t)trace->trace.stream->ranks.count * GROUP_BYTES_PER_RANK;
    chunk = min_int64(max_int64(chunk, OTF2_CHUNK_SIZE_MIN), OTF2_CHUNK_SIZE_MAX);
    struct writing writing = {trace};
    otf2.OTF2_Error_RegisterCallback(note_error, &writing);
    writing.archive =
        otf2.OTF2_Archive_Open(folder, name, OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                               (uint64_t)chunk, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    if (writing.archive) {
        fill_archive(&writing);
        otf2.OTF2_Archive_Close(writing.archive);
    }
    otf2.OTF2_Error_RegisterCallback(NULL, NULL);
    return (writing.archive && !writing.error) ||
           diag_error(diag, COMMAND_LINE, "cannot write %s.otf2: %s", trace->stem,
                      otf2.OTF2_Error_GetDescription(writing.error));
}
