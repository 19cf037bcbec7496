/* The one stream of events from which reports and traces are made. A run without any has no stream.
 * Events come in the order of the simulation, and listeners change nothing in it. Ranks are those
 * of the world. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"
#include "base/map.h"
#include "kernel/flow.h"
#include "kernel/sim.h"
#include "platform/platform.h"
#include "report/findings.h"

/* A place in the program that calls an MPI function, or sleeps, or ends. */
struct site {
    const char *call;
    uintptr_t address; /* 0 if unknown */
    uint32_t number;   /* from 0, in the order of their first use */
    bool is_mpi;
    int64_t visits;
};

/* A rank's life is a row of stints, each of which begins when the last one ends. */
struct stint {
    enum stint_kind {
        STINT_NONE /* it has exited */,
        STINT_OUTSIDE,
        STINT_IN_CALL,
        STINT_ASLEEP
    } kind;
    int rank;
    const struct site *site; /* outside MPI: the one that it is heading for */
    const struct actor *actor;
    /* Polls that are still owed belong to the call before, so `from` may be a little ahead. */
    double from;
    /* Outside MPI: the seconds of one core that it computes, their flops, and any other time. */
    double work, flops, delay;
};

/* Any message that takes to the network: the program's, a collective's or a window's. */
struct transfer {
    int from, to;
    int64_t bytes;
    const struct path *path;
};

/* A send or a receive, from its start until the rank finds it complete. */
struct post {
    int rank;
    int peer, tag; /* of a receive, they may be wildcards until it is complete */
    int64_t bytes;
    uint64_t serial;
    uint32_t context; /* tells communicators and channels apart; 0 for the world's own messages */
    enum post_kind { POST_RECEIVE, POST_SEND, POST_SYNCHRONOUS_SEND } kind;
    bool is_blocking, is_cancelled;
    bool is_internal;   /* a step of a collective */
    bool is_background; /* made by a nonblocking collective, while its rank does something else */
    bool was_probed;
    int together; /* of the first that one wait completes: how many that does */
    int64_t mark; /* for the listener's own use */
};

/* The members of a communicator. Equal ones are one object. */
struct team {
    int number, size;
    int members[];
};

struct action;

/* One rank's part in a collective call. */
struct collective_part {
    int rank;
    const char *operation, *algorithm;
    int64_t bytes; /* by which the algorithm was chosen; set only if `is_first` */
    int size, root;
    bool is_first; /* true of one member */
    bool is_background;
    double from;
    /* The rest is set only for a listener of posts. */
    const struct team *team;
    int64_t sent, received;
    const struct action *action; /* that would make the same messages, if there is one */
};

/* Each function may be null. */
struct listener {
    void (*began)(struct listener *self, const struct stint *stint);
    /* Of its time, it has spent `communicating` so. */
    void (*ended)(struct listener *self, const struct stint *stint, double to,
                  double communicating);
    void (*transferred)(struct listener *self, const struct transfer *transfer);
    void (*posted)(struct listener *self, struct post *post);
    void (*completed)(struct listener *self, struct post *post);
    void (*abandoned)(struct listener *self, struct post *post); /* instead: it is still pending */
    /* The rank pays for polls. A nap is one that news would cut short. */
    void (*polled)(struct listener *self, int rank, double seconds, bool is_nap);
    void (*joined)(struct listener *self, const struct collective_part *part);
    void (*left)(struct listener *self, const struct collective_part *part);
    /* Every rank's last stint has ended. False, with a message, if a file could not be written. */
    bool (*finish)(struct listener *self, struct findings *findings, struct diag *diag);
    struct listener *next;
};

struct stream_rank {
    struct stint stint;
    const struct site *entered;
    int host;
    bool is_new_call; /* it has entered a call, whose stint has not begun */
    bool has_probed;
};

struct stream {
    struct sim *sim;
    const struct platform *platform;
    int first_ranks; /* any others were spawned */
    struct listener *listeners;
    bool wants_posts;
    bool is_cut_short;   /* the run has ended before its ranks */
    const char *refusal; /* set by a listener: why the run must stop */
    struct {
        struct stream_rank *items; /* in a mapping: endless polls are told by an unchanging heap */
        size_t count;
    } ranks;
    VECTOR(struct site *) sites;
    VECTOR(struct team *) teams;
    struct map sites_by_address, posts, copies, contexts, teams_by_group;
    uint64_t post_count;
    struct arena arena; /* for listeners too */
};

#define STREAM_TELL(stream, event, ...)                                                            \
    for (struct listener *listener_ = (stream)->listeners; listener_; listener_ = listener_->next) \
        if (listener_->event)                                                                      \
    listener_->event(listener_, __VA_ARGS__)

/* `most_ranks` includes those that may be spawned. */
void stream_init(struct stream *stream, struct sim *sim, const struct platform *platform, int ranks,
                 int most_ranks);
/* They hear, and finish, in the order in which they were added. */
void stream_add_listener(struct stream *stream, struct listener *listener);
void stream_add_rank(struct stream *stream, int host);
const struct site *stream_visit(struct stream *stream, const char *call, uintptr_t address);
/* "solve at app.c:12". The text is the caller's. */
char *site_place(const struct site *site);
/* Adds the two cells of SITE_COLUMNS. */
void table_site(struct table *table, const struct site *site);
#define SITE_COLUMNS                                                                               \
    {"call", "Call", .is_text = true},                                                             \
    {                                                                                              \
        "place", "Place", .is_text = true                                                          \
    }
