/* OTF2 archives. The library wants a buffer and a file for each rank, so events wait in a spool,
 * and are converted one rank at a time when the run ends. */
#include "report/trace/otf2_archive.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void store(struct timed_trace *trace, int rank, struct otf2_event event)
{
    event.date = timed_now(trace);
    spool_write(&((struct otf2_trace *)trace)->spool, rank, &event, sizeof event);
}

static void add_rank(struct timed_trace *trace, int rank, int host)
{
    (void)trace, (void)rank, (void)host;
}

static void enter(struct timed_trace *trace, int rank, int region, const struct site *site)
{
    (void)site;
    store(trace, rank, (struct otf2_event){.kind = EVENT_ENTER, .subject = region});
}

static void leave(struct timed_trace *trace, int rank, int region)
{
    store(trace, rank, (struct otf2_event){.kind = EVENT_LEAVE, .subject = region});
}

static void hear_post(struct timed_trace *trace, const struct post *post, bool is_complete)
{
    static const enum otf2_event_kind kinds[2][2][2] = {
        /* Nonblocking, then blocking; a send, then a receive; its start, then its end. */
        {{EVENT_ISEND, EVENT_ISEND_END}, {EVENT_IRECV, EVENT_IRECV_END}},
        {{EVENT_SEND, EVENT_NONE}, {EVENT_NONE, EVENT_RECV}},
    };
    enum otf2_event_kind kind = kinds[post->is_blocking][post->kind == POST_RECEIVE][is_complete];
    if (kind != EVENT_NONE)
        store(trace, post->rank,
              (struct otf2_event){.kind = post->is_cancelled ? EVENT_CANCELLED : kind,
                                  .subject = post->peer,
                                  .tag = post->tag,
                                  .bytes = post->bytes,
                                  .request = post->serial});
}

static void hear_joined(struct listener *listener, const struct collective_part *part)
{
    if (!part->is_background && otf2_operation(part->operation) >= 0)
        store((struct timed_trace *)listener, part->rank, (struct otf2_event){.kind = EVENT_JOIN});
}

static void hear_left(struct listener *listener, const struct collective_part *part)
{
    struct otf2_trace *self = (struct otf2_trace *)listener;
    int operation = otf2_operation(part->operation);
    if (part->is_background || operation < 0)
        return;
    store(&self->trace, part->rank,
          (struct otf2_event){.kind = EVENT_PART,
                              .subject = part->root,
                              .tag = operation,
                              .team = part->team->number,
                              .bytes = part->sent,
                              .request = (uint64_t)part->received});
}

/* An archive is NAME.otf2, NAME.def and the folder NAME. The first goes in place last. */
static const char *const suffixes[] = {"", ".def", ".otf2"};

/* Leaves alone what is not an archive's. */
static void remove_archive(const char *stem)
{
    DIR *folder = opendir(stem);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        const char *extension = entry->d_name + strspn(entry->d_name, "0123456789");
        if (text_equals(extension, ".evt") || text_equals(extension, ".def"))
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    if (folder)
        closedir(folder);
    for (size_t i = LENGTH(suffixes); i-- > 0;) {
        char *path = text_format("%s%s", stem, suffixes[i]);
        (i == 0 ? rmdir : unlink)(path);
        memory_free(path);
    }
}

static bool refuse_to_write(const char *path, struct diag *diag)
{
    return diag_error(diag, COMMAND_LINE, "cannot write %s: %s", path, strerror(errno));
}

static bool replace_archive(const char *draft, const char *stem, struct diag *diag)
{
    remove_archive(stem);
    bool is_moved = true;
    for (size_t i = 0; is_moved && i < LENGTH(suffixes); i++) {
        char *from = text_format("%s%s", draft, suffixes[i]);
        char *to = text_format("%s%s", stem, suffixes[i]);
        is_moved = rename(from, to) == 0 || refuse_to_write(to, diag);
        memory_free(from);
        memory_free(to);
    }
    return is_moved;
}

static bool finish(struct timed_trace *trace, struct diag *diag)
{
    struct otf2_trace *self = (struct otf2_trace *)trace;
    char *folder = text_format("%s.XXXXXX", self->stem);
    bool is_written = mkdtemp(folder) || refuse_to_write(folder, diag);
    if (is_written) {
        char *draft = text_format("%s/draft", folder);
        is_written = otf2_archive_write(self, folder, "draft", diag) &&
                     spool_check(&self->spool, diag) && replace_archive(draft, self->stem, diag);
        remove_archive(draft);
        rmdir(folder);
        memory_free(draft);
    }
    memory_free(folder);
    return is_written;
}

static bool check_names(const char *stem, struct diag *diag)
{
    char *paths[LENGTH(suffixes)];
    for (size_t i = 0; i < LENGTH(suffixes); i++)
        paths[i] = text_format("%s%s", stem, suffixes[i]);
    bool is_archive = access(paths[LENGTH(paths) - 1], F_OK) == 0;
    bool are_free = true;
    for (size_t i = 0; i < LENGTH(paths); i++) {
        if (are_free && access(paths[i], F_OK) == 0) {
            if (!is_archive)
                errno = EEXIST;
            are_free =
                (is_archive && access(paths[i], W_OK) == 0) || refuse_to_write(paths[i], diag);
        }
        memory_free(paths[i]);
    }
    return are_free ||
           diag_hint(diag,
                     "an OTF2 trace is NAME.otf2, NAME.def and a folder NAME: choose another");
}

struct listener *otf2_create(const struct trace_request *request, struct diag *diag)
{
    static const struct timed_format format = {add_rank, enter, leave, .post = hear_post, finish};
    struct otf2_trace *self = timed_trace_create(sizeof *self, &format, request);
    self->trace.listener.joined = hear_joined;
    self->trace.listener.left = hear_left;
    self->stem = text_copy(request->path);
    char *dot = strrchr(self->stem, '.');
    if (dot && strcasecmp(dot, ".otf2") == 0)
        *dot = '\0';
    self->description =
        text_format("%s%s%s", request->command, *request->comment ? "\n" : "", request->comment);
    bool is_ready = otf2_archive_prepare(diag) && check_names(self->stem, diag) &&
                    spool_open(&self->spool, request->path, request->stream->first_ranks, diag);
    return is_ready ? &self->trace.listener : NULL;
}
