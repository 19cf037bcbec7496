#include "report/trace/recording.h"

#include "base/config.h"
#include "base/lines.h"
#include "base/text.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_COUNT_BYTES = 24 };

/* A line may have three numbers for each rank. The buffer is the caller's to free. */
static struct line_reader trace_lines(FILE *file, const char *name, int ranks, struct diag *diag)
{
    size_t bytes = MAX_LINE_BYTES + 1 + 3 * (size_t)ranks * MAX_COUNT_BYTES;
    return (struct line_reader){file, "trace", diag, {name}, memory_allocate(bytes), bytes};
}

bool recording_read(FILE *file, const char *name, struct action_parser *parser, int only_rank,
                    action_taker *take, void *subject, struct diag *diag)
{
    struct line_reader lines = trace_lines(file, name, parser->ranks, diag);
    bool valid = true;
    for (char *line = NULL; valid && (line = line_reader_next(&lines, "#"));) {
        struct action action;
        int rank = 0;
        valid = action_parse(parser, line, &rank, &action, lines.where, diag) &&
                (only_rank == ANY_RANK || rank == only_rank ||
                 diag_error(diag, lines.where, "this line is for rank %d, in the file of rank %d",
                            rank, only_rank));
        if (valid && action.kind != ACTION_IGNORED)
            take(subject, rank, &action);
    }
    memory_free(lines.large_buffer);
    return valid && !lines.has_failed;
}

struct index {
    const char *directory;
    char *folder; /* its own */
    text_list paths;
};

/* SimGrid writes "NAME_files/FILE" as seen from where it ran. The trace may have moved since. */
static const char *within_trace(const char *entry)
{
    const char *start = strrchr(entry, '/');
    size_t suffix = strlen(TRACE_FOLDER_SUFFIX);
    if (!start || (size_t)(start - entry) < suffix ||
        !text_after(start - suffix, TRACE_FOLDER_SUFFIX))
        return entry;
    while (start > entry && start[-1] != '/')
        start--;
    return start;
}

static bool read_entry(struct index *index, const char *entry, struct place where,
                       struct diag *diag)
{
    if (index->paths.count == MAX_RANKS)
        return diag_error(diag, where, "a trace may have at most %d ranks", MAX_RANKS);
    char *path = text_path(index->folder, within_trace(entry));
    if (access(path, F_OK) != 0) {
        memory_free(path);
        path = text_path(index->directory, entry);
    }
    vector_push(&index->paths, path);
    if (access(path, F_OK) == 0)
        return true;
    memory_free(vector_pop(&index->paths));
    if (*entry == '#') /* a comment, then */
        return true;
    diag_error(diag, where, "there is no file \"%.200s\", beside this one or in the current folder",
               entry);
    return diag_hint(diag, "-replay takes a trace's index, whose lines name the ranks' files");
}

static bool load_index(struct index *index, const char *name, struct diag *diag)
{
    static const char what[] = "trace's index";
    FILE *file = input_open(index->directory, name, what, diag);
    if (!file)
        return false;
    char *path = text_path(index->directory, name);
    index->folder = text_copy(dirname(path));
    memory_free(path);
    struct line_reader lines = {file, what, diag, {name}};
    bool valid = true;
    for (const char *entry = NULL; valid && (entry = line_reader_next(&lines, ""));)
        valid = read_entry(index, entry, lines.where, diag);
    fclose(file);
    return valid && !lines.has_failed &&
           (index->paths.count > 0 ||
            diag_error(diag, (struct place){name}, "the trace's index names no file"));
}

/* A faulty line is left for the second reading to refuse. */
static bool count_ranks(const char *path, int *ranks, struct diag *diag)
{
    enum { WIDEST_WITHOUT_NP = 1 << 20 };
    FILE *file = input_open(NULL, path, "trace", diag);
    if (!file)
        return false;
    struct line_reader lines = trace_lines(file, path, WIDEST_WITHOUT_NP, diag);
    *ranks = 1;
    for (const char *line = NULL; (line = line_reader_next(&lines, "#"));) {
        long rank = strtol(line, NULL, 10);
        if (rank < MAX_RANKS)
            *ranks = (int)max_int64(*ranks, rank + 1);
    }
    memory_free(lines.large_buffer);
    fclose(file);
    return !lines.has_failed;
}

struct spooling {
    struct recording *recording;
    int64_t actions, unfinished_ranks;
};

static void spool_action(void *subject, int rank, const struct action *action)
{
    struct spooling *spooling = subject;
    spooling->actions++;
    spooling->unfinished_ranks += (action->kind == ACTION_INIT) - (action->kind == ACTION_FINALIZE);
    action_store(&spooling->recording->spool, rank, spooling->recording->ranks, action);
}

static bool spool_file(struct recording *recording, const char *path, struct action_parser *parser,
                       int only_rank, struct diag *diag)
{
    FILE *file = input_open(NULL, path, "trace", diag);
    if (!file)
        return false;
    struct spooling spooling = {recording};
    bool valid = recording_read(file, path, parser, only_rank, spool_action, &spooling, diag);
    fclose(file);
    if (valid && spooling.unfinished_ranks > 0 && !recording->seems_cut) {
        recording->seems_cut = true;
        diag_notice(diag, (struct place){path},
                    "an init has no finalize: was the trace cut short?");
    }
    return valid && (spooling.actions > 0 ||
                     diag_error(diag, (struct place){path}, "this trace holds no action"));
}

static bool spool_files(struct recording *recording, const text_list *paths, struct diag *diag)
{
    const char *temporaries = getenv("TMPDIR");
    char *beside = text_format("%s/trace", temporaries && *temporaries ? temporaries : "/tmp");
    bool valid = spool_open(&recording->spool, beside, recording->ranks, diag);
    memory_free(beside);
    struct action_parser parser;
    action_parser_init(&parser, recording->ranks);
    for (size_t i = 0; valid && i < paths->count; i++)
        valid = spool_file(recording, paths->items[i], &parser,
                           paths->count > 1 ? (int)i : ANY_RANK, diag);
    action_parser_destroy(&parser);
    return valid && spool_check(&recording->spool, diag);
}

static bool settle_ranks(struct recording *recording, const text_list *paths, const char *index,
                         int asked, struct diag *diag)
{
    if (paths->count == 1)
        return (recording->ranks = asked) > 0 ||
               count_ranks(paths->items[0], &recording->ranks, diag);
    recording->ranks = (int)paths->count;
    return asked == 0 || asked == recording->ranks ||
           diag_error(diag, (struct place){index}, "the trace has %d ranks, not %d",
                      recording->ranks, asked);
}

bool recording_load(struct recording *recording, const char *index, const char *directory,
                    int ranks, struct diag *diag)
{
    struct index files = {directory};
    bool valid = load_index(&files, index, diag) &&
                 settle_ranks(recording, &files.paths, index, ranks, diag) &&
                 spool_files(recording, &files.paths, diag);
    memory_free(files.folder);
    text_list_free(&files.paths);
    return valid;
}
