#include "smpi/api/analysis/leaks.h"

#include "base/text.h"
#include "smpi/api/diagnosis/wording.h"

enum { INDENT = 4 };

/* Null for the kinds whose handles may outlive the program's call that frees them. */
static const char *const nouns[HANDLE_KINDS] = {
    [HANDLE_COMM] = "communicator", [HANDLE_GROUP] = "group",     [HANDLE_DATATYPE] = "datatype",
    [HANDLE_FILE] = "file",         [HANDLE_OP] = "operation",    [HANDLE_INFO] = "info object",
    [HANDLE_WIN] = "window",        [HANDLE_REQUEST] = "request", [HANDLE_SESSION] = "session",
    [HANDLE_MESSAGE] = "message"};

struct origin {
    struct backtrace backtrace;
    const char *call_name;
    enum handle_kind kind;
    VECTOR(int) owners; /* of those that are left: a rank for each */
};

/* A program need not free what these give it. */
static bool only_lends(const char *call_name)
{
    return text_after(call_name, "MPI_Init") || text_after(call_name, "MPI_Type_create_f90") ||
           text_equals(call_name, "MPI_Comm_get_parent");
}

void leaks_note(struct leaks *leaks, const char *call_name, int handle)
{
    struct origin here = {.call_name = call_name, handle_kind_of(handle)};
    if (!nouns[here.kind] || only_lends(call_name))
        return;
    backtrace_here(&here.backtrace);
    uint64_t digest = map_key_of_bytes(&here.backtrace, sizeof here.backtrace) +
                      hash_word((uintptr_t)here.call_name) + here.kind;
    struct origin *origin = map_get(&leaks->origins_by_digest, digest);
    if (!origin)
        map_set(&leaks->origins_by_digest, digest, origin = memory_duplicate(&here, sizeof here));
    map_set(&leaks->origins_by_handle, (uint32_t)handle, origin);
}

void leaks_forget(struct leaks *leaks, int handle)
{
    map_set(&leaks->origins_by_handle, (uint32_t)handle, NULL);
}

static int compare_ranks(const void *first, const void *second)
{
    return compare_int64(*(const int *)first, *(const int *)second);
}

/* The largest first. The rest only makes the order the same in every run. */
static int compare_origins(const void *first, const void *second)
{
    const struct origin *a = *(const struct origin *const *)first;
    const struct origin *b = *(const struct origin *const *)second;
    int order = compare_int64((int64_t)b->owners.count, (int64_t)a->owners.count);
    for (int i = 0; i < BACKTRACE_DEPTH && !order; i++)
        order =
            compare_int64((int64_t)a->backtrace.addresses[i], (int64_t)b->backtrace.addresses[i]);
    return order;
}

static void word_origin(char **text, struct origin *origin, const struct world *world)
{
    vector_sort(&origin->owners, compare_ranks);
    struct rank_list ranks = {0};
    vector_each (owner, &origin->owners)
        if (ranks.count == 0 || *owner != ranks.last)
            rank_list_add(&ranks, *owner);
    text_append(text, "  ");
    word_count(text, (int64_t)origin->owners.count, nouns[origin->kind]);
    text_append(text, " made by %s", origin->call_name);
    word_place(text, &origin->backtrace);
    text_append(text, ranks.count > 1 ? ", in ranks " : ", in ");
    if (ranks.count > 1)
        word_rank_list(text, &ranks);
    else
        word_rank(text, &world->ranks[ranks.last]);
    text_append(text, "\n");
    word_backtrace(text, &origin->backtrace, INDENT);
}

char *leaks_explain(const struct leaks *leaks, struct job *job)
{
    VECTOR(struct origin *) origins = {0};
    int64_t total = 0;
    for (const struct handle_table *table = job->handles; table < job->handles + HANDLE_KINDS;
         table++) {
        for (uint32_t i = 0; i < table->size; i++) {
            const struct handle_slot *slot = &table->slots[i];
            struct origin *origin = map_get(&leaks->origins_by_handle, slot->handle);
            if (slot->owner < 0 || !origin)
                continue;
            if (origin->owners.count == 0)
                vector_push(&origins, origin);
            vector_push(&origin->owners, slot->owner);
            total++;
        }
    }
    if (total == 0)
        return NULL;
    vector_sort(&origins, compare_origins);
    char *text =
        text_format("smpirun: warning: at %.9g s, the run has ended with ", job->world.sim.now);
    word_count(&text, total, "handle");
    text_append(&text, " never freed\n");
    size_t shown = (size_t)min_int64((int64_t)origins.count, job->world.config->listed_leaks);
    for (size_t i = 0; i < shown; i++)
        word_origin(&text, origins.items[i], &job->world);
    if (shown < origins.count)
        text_append(&text, "  places left out: %zu\n", origins.count - shown);
    vector_free(&origins);
    return text;
}
