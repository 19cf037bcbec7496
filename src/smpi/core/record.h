/* Tells a world's tally, and its stream of events, what the ranks do. A world may have neither, and
 * then each of these is one test. */
#pragma once

#include "report/stream.h"
#include "smpi/core/world.h"

struct group;
struct message;
struct request;

void stream_entry(struct rank *rank, const char *name, const void *return_address);
void stream_call(struct rank *rank, bool is_poll);
void stream_transfer(const struct rank *from, const struct rank *to, int64_t bytes,
                     const struct path *path);
void stream_post(const struct request *request, bool is_blocking) RARELY_CALLED;
/* An instant send is a copy, and no message: its receive counts as cancelled. Give that receive, or
 * else the message that waits for it. */
void stream_copy(struct world *world, const struct request *receive,
                 struct message *message) RARELY_CALLED;
void stream_match(const struct request *receive, const struct message *message) RARELY_CALLED;
void stream_completions(struct request *const *requests, size_t count,
                        struct world *world) RARELY_CALLED;
/* The request is freed, perhaps without a wait. */
void stream_abandon(struct request *request) RARELY_CALLED;
/* It is about to pay them, outside MPI or asleep. */
void record_debts(struct rank *rank, enum stint_kind kind);
void record_polls(const struct rank *rank, double seconds, bool is_nap);

/* The rank's life begins, or ends. */
void record_start(struct rank *rank);
void record_exit(struct rank *rank);

/* The program has called `name`. `return_address` may be null. */
static inline void record_entry(struct rank *rank, const char *name, const void *return_address)
{
    if (UNLIKELY(rank->world->stream))
        stream_entry(rank, name, return_address);
}

/* The rank owes no computation: from now on its time goes to the call that it is in. Polls from one
 * place, with nothing in between, are one stint. */
static ALWAYS_INLINE void record_call(struct rank *rank, bool is_poll)
{
    struct world *world = rank->world;
    if (UNLIKELY(world->stream))
        stream_call(rank, is_poll);
    else if (world->tally)
        tally_switch(world->tally, &rank->sheet, rank->call_name, world->sim.now);
}

/* Between these two, the time that the rank spends in MPI is not waiting. They nest. */
static inline void record_busy(struct rank *rank)
{
    const struct world *world = rank->world;
    if (world->tally)
        sheet_begin_transfer(&rank->sheet, world->sim.now);
}

static inline void record_idle(struct rank *rank)
{
    const struct world *world = rank->world;
    if (world->tally)
        sheet_end_transfer(&rank->sheet, world->sim.now);
}

static inline void record_probed(struct rank *rank)
{
    if (UNLIKELY(rank->world->stream))
        rank->world->stream->ranks.items[rank->process.index].has_probed = true;
}

/* Those of a communicator. */
const struct team *stream_team(struct stream *stream, struct group *group);
