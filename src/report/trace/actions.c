/* Records a time-independent trace. Whatever the format can say in no other way is written as the
 * messages that it makes, among the ranks of the world; what is not made of messages is refused.
 * Actions wait in a spool, where a receive learns which message it got. */
#include "base/version.h"
#include "report/trace/action.h"
#include "report/trace/trace.h"
#include "report/trace/trace_text.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct recorded_rank {
    int outstanding;   /* requests for which the trace has no wait yet */
    int covered;       /* completions still to come that a waitall has stood for */
    double delay;      /* that the trace has yet to tell */
    double naps;       /* likewise, unless they turn out to be a wait */
    bool is_in_action; /* in a collective that the trace names */
};

struct actions {
    struct listener listener;
    struct trace_request request;
    struct stream *stream;
    int ranks;
    struct recorded_rank *by_rank;
    struct spool spool;
    struct output_file index;
    char *folder;
};

static void store_delay(struct actions *self, int rank)
{
    struct recorded_rank *own = &self->by_rank[rank];
    struct action sleep = {.kind = ACTION_SLEEP, .amount = own->delay + own->naps};
    own->delay = own->naps = 0;
    if (sleep.amount > 0)
        action_store(&self->spool, rank, self->ranks, &sleep);
}

static int64_t store(struct actions *self, int rank, struct action action)
{
    store_delay(self, rank);
    return action_store(&self->spool, rank, self->ranks, &action);
}

static bool refuses(struct actions *self, int rank, bool is_background)
{
    if (rank >= self->ranks)
        self->stream->refusal = "spawned ranks";
    else if (is_background)
        self->stream->refusal = "nonblocking collectives, or other work that goes on by itself";
    return self->stream->refusal;
}

static void hear_stint(struct listener *listener, const struct stint *stint)
{
    static const char *const refused[][2] = {{"MPI_Win_", "one-sided communication"},
                                             {"MPI_File_", "MPI-IO"},
                                             {"MPI_Pready", "partitioned communication"},
                                             {"sg_host_set_pstate", "changes of a power state"},
                                             {"MPI_Comm_spawn", "spawned ranks"},
                                             {"MPI_Comm_accept", "connections through ports"},
                                             {"MPI_Comm_join", "connections through sockets"}};
    struct actions *self = (struct actions *)listener;
    for (size_t i = 0; i < LENGTH(refused); i++)
        if (text_after(stint->site->call, refused[i][0]))
            self->stream->refusal = refused[i][1];
    if (refuses(self, stint->rank, false))
        return;
    self->by_rank[stint->rank].delay += stint->delay;
    if (stint->kind == STINT_NONE)
        store_delay(self, stint->rank);
    if (stint->flops > 0)
        store(self, stint->rank, (struct action){.kind = ACTION_COMPUTE, .amount = stint->flops});
}

/* MPI_Init waits for all the ranks, without any message. A replay pays only its cost. */
static void hear_end(struct listener *listener, const struct stint *stint, double to,
                     double communicating)
{
    (void)communicating;
    struct actions *self = (struct actions *)listener;
    if (stint->kind == STINT_IN_CALL && stint->rank < self->ranks &&
        text_after(stint->site->call, "MPI_Init"))
        self->by_rank[stint->rank].delay +=
            max_double(to - stint->from - self->request.config->init_cost, 0);
}

static void hear_polls(struct listener *listener, int rank, double seconds, bool is_nap)
{
    struct actions *self = (struct actions *)listener;
    if (!refuses(self, rank, false))
        *(is_nap ? &self->by_rank[rank].naps : &self->by_rank[rank].delay) += seconds;
}

/* All messages share the world, so those of other communicators and of collectives get tags far
 * above the usual ones. Two that share one by chance are merely received in order. */
static int tag_of(const struct post *post)
{
    enum { HASH_BITS = 29 };
    if (post->context == 0)
        return post->tag < 0 ? ACTION_ANY_TAG : post->tag;
    uint64_t key = (uint64_t)post->context << 32 | (uint32_t)post->tag;
    return 2 << HASH_BITS | (int)(hash_word(key) >> (64 - HASH_BITS));
}

static struct action envelope_of(const struct post *post, enum action_kind kind)
{
    bool receives = post->kind == POST_RECEIVE;
    int source = post->peer < 0 ? ACTION_ANY_SOURCE : post->peer;
    return (struct action){receives ? source : post->rank, tag_of(post),
                           receives ? post->rank : post->peer, (uint8_t)kind};
}

static void hear_posted(struct listener *listener, struct post *post)
{
    struct actions *self = (struct actions *)listener;
    post->mark = -1;
    if (refuses(self, post->rank, post->is_background) || self->by_rank[post->rank].is_in_action)
        return;
    struct action action =
        envelope_of(post, (post->is_blocking ? ACTION_RECV : ACTION_IRECV) + post->kind);
    action.types[SENT] = action.types[RECEIVED] = ACTION_BYTE;
    action.counts[SENT] = post->bytes;
    action.counts[RECEIVED] = post->was_probed ? -1 : post->bytes;
    if (post->was_probed)
        self->by_rank[post->rank].naps = 0;
    post->mark = store(self, post->rank, action);
    self->by_rank[post->rank].outstanding += !post->is_blocking;
}

static void hear_completed(struct listener *listener, struct post *post)
{
    struct actions *self = (struct actions *)listener;
    if (refuses(self, post->rank, post->is_background) || post->mark < 0)
        return;
    struct recorded_rank *rank = &self->by_rank[post->rank];
    struct action wait = envelope_of(post, ACTION_WAIT);
    if (post->is_cancelled)
        wait.source = ACTION_CANCELLED;
    if (post->kind == POST_RECEIVE || post->is_cancelled)
        spool_amend(&self->spool, post->rank, post->mark, &wait);
    if (post->is_blocking)
        return;
    rank->naps = 0;
    if (post->together > 1 && post->together == rank->outstanding) {
        rank->covered = post->together;
        store(self, post->rank,
              (struct action){.kind = ACTION_WAITALL, .counts = {post->together}});
    }
    rank->outstanding--;
    if (rank->covered > 0)
        rank->covered--;
    else
        store(self, post->rank, wait);
}

/* Nothing will wait for a send, which makes it a buffered one. A later wait could take a receive
 * for its own. */
static void hear_abandoned(struct listener *listener, struct post *post)
{
    struct actions *self = (struct actions *)listener;
    if (post->mark < 0 || post->is_blocking)
        return;
    if (post->kind == POST_RECEIVE) {
        self->stream->refusal = "a receive that is freed before it completes";
        return;
    }
    struct action send = envelope_of(post, ACTION_IBSEND);
    send.source = ACTION_ABANDONED;
    spool_amend(&self->spool, post->rank, post->mark, &send);
    self->by_rank[post->rank].outstanding--;
}

static void hear_joined(struct listener *listener, const struct collective_part *part)
{
    struct actions *self = (struct actions *)listener;
    if (refuses(self, part->rank, part->is_background) || !part->action)
        return;
    store(self, part->rank, *part->action);
    self->by_rank[part->rank].is_in_action = true;
}

static void hear_left(struct listener *listener, const struct collective_part *part)
{
    struct actions *self = (struct actions *)listener;
    if (!refuses(self, part->rank, false))
        self->by_rank[part->rank].is_in_action = false;
}

static void print_rank(struct actions *self, FILE *file, int rank)
{
    action_lists lists = {0};
    struct action action = {.kind = ACTION_INIT};
    do {
        if (action.source == ACTION_ABANDONED)
            action.kind = ACTION_IBSEND;
        if (action.source != ACTION_CANCELLED)
            action_print(file, rank, self->ranks, &action);
    } while (action_fetch(&self->spool, rank, self->ranks, &action, &lists));
    action_print(file, rank, self->ranks, &(struct action){.kind = ACTION_FINALIZE});
    vector_free(&lists);
}

/* That of the ranks from `first` to before `end`. */
static bool write_file(struct actions *self, const char *name, int first, int end,
                       struct diag *diag)
{
    struct output_file file;
    char *path = text_path(self->folder, name);
    bool is_open = output_open(&file, path, diag);
    memory_free(path);
    if (!is_open)
        return false;
    put_comment(file.stream, "Time-independent trace, version 1, by " MAQUETTE_VERSION_TEXT);
    if (first == 0) {
        put_comment(file.stream, self->request.command);
        put_comment(file.stream, self->request.comment);
    }
    for (int rank = first; rank < end; rank++)
        print_rank(self, file.stream, rank);
    fprintf(self->index.stream, "%s" TRACE_FOLDER_SUFFIX "/%s\n", self->request.name, name);
    if (spool_check(&self->spool, diag))
        return output_commit(&file, diag);
    output_discard(&file);
    return false;
}

static bool make_folder(const char *folder, struct diag *diag)
{
    char *inside = text_path(folder, ".");
    bool is_there =
        (mkdir(folder, ACCESSPERMS) == 0 || errno == EEXIST) && access(inside, W_OK) == 0;
    if (!is_there)
        diag_error(diag, COMMAND_LINE, "cannot write in %s: %s", folder, strerror(errno));
    memory_free(inside);
    return is_there;
}

static bool write_files(struct actions *self, struct diag *diag)
{
    if (self->request.config->trace_in_one_file)
        return write_file(self, "ranks.txt", 0, self->ranks, diag);
    for (int rank = 0; rank < self->ranks; rank++) {
        char name[32];
        snprintf(name, sizeof name, "rank-%d.txt", rank + 1);
        if (!write_file(self, name, rank, rank + 1, diag))
            return false;
    }
    return true;
}

static bool finish(struct listener *listener, struct findings *findings, struct diag *diag)
{
    (void)findings;
    struct actions *self = (struct actions *)listener;
    bool is_written = !self->stream->refusal && make_folder(self->folder, diag) &&
                      write_files(self, diag) && output_commit(&self->index, diag);
    output_discard(&self->index);
    return is_written;
}

struct listener *actions_create(const struct trace_request *request, struct diag *diag)
{
    int ranks = request->stream->first_ranks;
    struct actions *self = memory_allocate(sizeof *self);
    *self = (struct actions){
        {hear_stint, hear_end, .posted = hear_posted, hear_completed, hear_abandoned, hear_polls,
         hear_joined, hear_left, finish},
        *request,
        request->stream,
        ranks,
        /* Polls change it, and endless ones are told by an unchanging heap. */
        memory_map((size_t)ranks * sizeof *self->by_rank, PAGES_SPARSE),
        .folder = text_format("%s" TRACE_FOLDER_SUFFIX, request->path),
    };
    if (strpbrk(request->name, "\r\n")) {
        diag_error(diag, COMMAND_LINE,
                   "the trace's name has a line break, which its index cannot hold");
        return NULL;
    }
    if (!output_open(&self->index, request->path, diag) || !make_folder(self->folder, diag))
        return NULL;
    rmdir(self->folder); /* if it is empty: it was only a test */
    return spool_open(&self->spool, request->path, ranks, diag) ? &self->listener : NULL;
}
