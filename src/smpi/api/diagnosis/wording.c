#include "smpi/api/diagnosis/wording.h"

#include "base/text.h"
#include "process/source_line.h"

void word_rank(char **text, const struct rank *rank)
{
    text_append(text, "rank %d on %s", rank->process.index, rank_host_name(rank).text);
}

void word_comm(char **text, const struct endpoint *endpoint)
{
    if (endpoint->name && *endpoint->name)
        text_append(text, "\"%s\"", endpoint->name);
    else if (endpoint == comm_world(endpoint->owner))
        text_append(text, "MPI_COMM_WORLD");
    else if (endpoint == endpoint->owner->self)
        text_append(text, "MPI_COMM_SELF");
    else
        text_append(text, "<%scommunicator %#x of %d>", endpoint->comm->remote ? "inter" : "",
                    endpoint->handle, endpoint->comm->size);
}

static void word_datatype(char **text, const struct datatype *type)
{
    if (type->name && *type->name)
        text_append(text, type->is_predefined ? "%s" : "\"%s\"", type->name);
    else
        text_append(text, "<type of %ld bytes>", type->size);
}

const char *op_kind_name(enum op_kind kind)
{
    static const char *const names[OP_KINDS] = {
        "<user's operation>", "MPI_MAX",    "MPI_MIN",    "MPI_SUM",     "MPI_PROD",
        "MPI_LAND",           "MPI_BAND",   "MPI_LOR",    "MPI_BOR",     "MPI_LXOR",
        "MPI_BXOR",           "MPI_MINLOC", "MPI_MAXLOC", "MPI_REPLACE", "MPI_NO_OP"};
    return names[kind];
}

void word_tag(char **text, int tag)
{
    text_append(text, tag == MPI_ANY_TAG ? "any tag" : "tag %d", tag);
}

void word_count(char **text, int64_t count, const char *noun)
{
    text_append(text, "%ld %s%s", count, noun, plural(count));
}

struct endpoint *rank_endpoint(const struct rank *rank, MPI_Comm handle)
{
    if (handle == MPI_COMM_WORLD)
        return comm_world(rank);
    return handle == MPI_COMM_SELF ? rank->self : rank_object(rank, HANDLE_COMM, handle);
}

/* Null unless the value is one that mpi.h names. */
static const char *constant_name(const struct argument *argument)
{
#define CONSTANT(kind, name)                                                                       \
    {                                                                                              \
        ARGUMENT_##kind, (int64_t)(name), #name                                                    \
    }
    static const struct {
        enum argument_kind kind;
        int64_t value;
        const char *name;
    } constants[] = {CONSTANT(ADDRESS, NULL),
                     CONSTANT(ADDRESS, MPI_IN_PLACE),
                     CONSTANT(COMM, MPI_COMM_NULL),
                     CONSTANT(COMM, MPI_COMM_SELF),
                     CONSTANT(DATATYPE, MPI_DATATYPE_NULL),
                     CONSTANT(HANDLE, MPI_INFO_NULL),
                     CONSTANT(OP, MPI_OP_NULL),
                     CONSTANT(PEER, MPI_PROC_NULL),
                     CONSTANT(PEER, MPI_ROOT),
                     CONSTANT(SOURCE, MPI_PROC_NULL),
                     CONSTANT(SOURCE, MPI_ANY_SOURCE),
                     CONSTANT(TAG, MPI_ANY_TAG)};
    for (size_t i = 0; i < LENGTH(constants); i++)
        if (constants[i].kind == argument->kind && constants[i].value == argument->value)
            return constants[i].name;
    return NULL;
}

/* False if the handle names no such object. */
static bool word_object(char **text, const struct rank *rank, enum argument_kind kind, int handle)
{
    bool is_predefined = handle_is_predefined(handle);
    const void *object = NULL;
    if (kind == ARGUMENT_COMM && (object = rank_endpoint(rank, handle)))
        word_comm(text, object);
    if (kind == ARGUMENT_DATATYPE &&
        (object = is_predefined ? datatype_predefined(handle)
                                : rank_object(rank, HANDLE_DATATYPE, handle)))
        word_datatype(text, object);
    if (kind == ARGUMENT_OP &&
        (object = is_predefined ? op_predefined(handle) : rank_object(rank, HANDLE_OP, handle)))
        text_append(text, "%s", op_kind_name(((const struct op *)object)->kind));
    return object != NULL;
}

static void word_value(char **text, const struct rank *rank, const struct argument *argument)
{
    static const char handles[] = {ARGUMENT_COMM, ARGUMENT_DATATYPE, ARGUMENT_HANDLE,
                                   ARGUMENT_OP,   ARGUMENT_WINDOW,   0};
    static const char addresses[] = {ARGUMENT_ADDRESS, ARGUMENT_REQUEST, ARGUMENT_REQUESTS, 0};
    const char *constant = constant_name(argument);
    if (constant)
        text_append(text, "%s", constant);
    else if (!strchr(handles, (int)argument->kind))
        text_append(text, strchr(addresses, (int)argument->kind) ? "%#lx" : "%ld", argument->value);
    else if (!word_object(text, rank, argument->kind, (int)argument->value))
        text_append(text, "%#x", (unsigned)argument->value);
}

void word_call(char **text, const struct rank *rank, int indent)
{
    if (!rank->call_name || !rank->call_record || !*rank->call_record->labels)
        return;
    text_append(text, "%*scall: %s(", indent, "", rank->call_name);
    for (struct argument argument = {0}; call_record_next(rank->call_record, &argument);) {
        text_append(text, "%s%.*s=", argument.position > 1 ? ", " : "", argument.name_length,
                    argument.name);
        word_value(text, rank, &argument);
    }
    text_append(text, ")\n");
}

static bool is_in_runtime(uintptr_t address)
{
    return source_line_at(address)->is_runtime;
}

void word_place(char **text, const struct backtrace *backtrace)
{
    const struct source_line *best = NULL;
    for (int i = 0; i < backtrace->depth && !(best && best->file); i++) {
        const struct source_line *source = source_line_at(backtrace->addresses[i]);
        if (!is_in_runtime(backtrace->addresses[i]) && (!best || source->file))
            best = source;
    }
    if (best)
        source_line_append_place(text, best);
}

void word_backtrace(char **text, const struct backtrace *backtrace, int indent)
{
    const uintptr_t *addresses = backtrace->addresses;
    /* Of a language's runtime, only the function that the program has called tells anything. */
    int first = 0;
    while (first + 1 < backtrace->depth && is_in_runtime(addresses[first]) &&
           is_in_runtime(addresses[first + 1]))
        first++;
    int number = 0;
    for (int frame = first, next = first; frame < backtrace->depth; frame = next) {
        while (next < backtrace->depth && addresses[next] == addresses[frame])
            next++;
        for (const struct source_line *source = source_line_at(addresses[frame]); source;
             source = source->inlined_in) {
            char *line = source_line_text(source);
            text_append(text, "%*s#%d %s\n", indent, "", number++, line);
            memory_free(line);
        }
        if (next - frame > 1)
            text_append(text, "%*s   and the same %d more times\n", indent, "", next - frame - 1);
    }
    if (backtrace->is_cut)
        text_append(text, "%*s   and more frames\n", indent, "");
}

void rank_list_add(struct rank_list *list, int rank)
{
    if (list->count++ == 0 || rank != list->last + 1)
        list->runs++;
    if (list->runs <= (int)LENGTH(list->first_runs)) {
        struct rank_run *run = &list->first_runs[list->runs - 1];
        *run =
            (struct rank_run){list->count > 1 && rank == list->last + 1 ? run->first : rank, rank};
    }
    list->last = rank;
}

void word_rank_list(char **text, const struct rank_list *list)
{
    int shown = (int)min_int64(list->runs, LENGTH(list->first_runs));
    for (int i = 0; i < shown; i++) {
        struct rank_run run = list->first_runs[i];
        text_append(text, run.first == run.last ? "%s%d" : "%s%d-%d", i > 0 ? ", " : "", run.first,
                    run.last);
    }
    if (list->runs > shown)
        text_append(text, ", ..., %d", list->last);
}
