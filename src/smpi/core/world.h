/* One simulated MPI job: its ranks, on the hosts of a platform, with a simulation of their own. */
#pragma once

#include "base/map.h"
#include "platform/conditions.h"
#include "platform/disks.h"
#include "platform/placement.h"
#include "process/process.h"
#include "process/stopwatch.h"
#include "report/tally.h"
#include "smpi/core/call_record.h"
#include "smpi/core/teams.h"

enum rank_stage { RANK_BEFORE_INIT, RANK_ACTIVE, RANK_FINALIZED, RANK_EXITED };
enum poll_kind { POLL_TEST, POLL_PROBE, POLL_KINDS };

struct rank {
    struct process process; /* its index is the rank in the world */
    struct world *world;
    const char *call_name;                 /* of the MPI call that it is in, or null */
    const struct call_record *call_record; /* likewise; null for a call that keeps none */
    /* Time that has passed for the rank, and not yet for the simulation: see timing.h. */
    double owed_work, owed_delay, owed_polls;
    enum rank_stage stage;
    bool is_listening;  /* it waits for any change in its requests or messages */
    bool is_unmeasured; /* between smpi_bench_end() and smpi_bench_begin() */
    bool is_crowded;    /* its host has more ranks than cores */
    bool polls_in_vain; /* see endless_polls.h */
    int idle_polls;     /* adaptive ones that have failed with nothing else in between */
    struct time_sheet sheet;
    struct actor actor;
    int host;
    int communicators; /* of which it is a member */
    uint8_t thread_level;
    uint8_t init_stage; /* its stage if it had no sessions */
    uint16_t sessions;
    int failed_polls[POLL_KINDS]; /* sleeping ones, in a row */
    double news_due; /* if still to come: when a message that it has probed for can be seen */
    struct spin {
        const char *caller; /* the program's registers and stack, in the poll under way */
        uint64_t digest;    /* of its state at one poll */
        int recurrences;    /* of that state */
        int naps;           /* that have grown */
    } spin;
    int request_handles; /* that the program holds */
    int abandoned_sends; /* freed by the program while they were pending */
    float extra_cores;   /* that its OpenMP team uses now: see teams.h */
    const struct host_kind *host_kind;
    struct cpu *cpu;           /* null unless its host is crowded or varies */
    struct endpoint *in_world; /* of its MPI_COMM_WORLD */
    struct endpoint *self;     /* made when MPI_COMM_SELF is first used */
    struct attached_buffer *send_buffer;
    struct board *board; /* null unless it completes requests of a long array */
};

struct errhandler;

struct world {
    const struct config *config;
    const struct platform *platform;
    struct rank *ranks;
    struct comm *comm;  /* MPI_COMM_WORLD of the ranks that it started with */
    int size, capacity; /* it grows when ranks are spawned */
    int hosts_used;
    bool has_overheads;
    struct inspector *inspector; /* or null */
    bool records_posts;          /* its stream has a listener for them */
    struct tally *tally;         /* see record.h; null if nobody will ask */
    struct stream *stream;       /* likewise */

    size_t polling_ranks;      /* those whose only event is the end of a poll */
    uint64_t activity;         /* counts messages, readings of a clock and polls that succeed */
    int64_t polls_before_look; /* see endless_polls.h */
    struct poll_watch *poll_watch;
    struct list_node *comms; /* all that exist */
    struct selection *collectives;
    /* Ends the run with a message about a rank. */
    void (*fail)(struct rank *rank, int status, const char *what);
    /* For each endpoint that ends. Null until the program has made an error handler. */
    void (*release_errhandler)(struct errhandler *errhandler);
    struct stopwatch stopwatch;
    struct teams teams;
    double real_speed; /* 0 until it is needed */
    struct paths paths;
    struct map groups, last_turns;
    struct map unpaired; /* partitioned requests, by the endpoint that receives */
    struct conditions conditions;
    struct disks *disks;     /* null until one is used */
    struct cpu *file_system; /* see storage.c; null until it is used */
    struct arena arena;
    struct network network;
    struct sim sim;
};

/* Starts no actor. The caller then sets `collectives` and `fail`. */
void world_init_with_room(struct world *world, const struct config *config,
                          const struct platform *platform, const placement *hosts, int spare_ranks);

static inline void world_init(struct world *world, const struct config *config,
                              const struct platform *platform, const placement *hosts)
{
    world_init_with_room(world, config, platform, hosts, 0);
}

/* Requires room. Returns the MPI_COMM_WORLD of the new ranks. O(size). */
struct comm *world_add_ranks(struct world *world, const placement *hosts);
void world_destroy(struct world *world);

static inline struct host_name rank_host_name(const struct rank *rank)
{
    return platform_host_name(rank->world->platform, rank->host);
}

static inline bool world_is_inspected(const struct world *world)
{
    return HAS_CHECKS && UNLIKELY(world->inspector);
}

static inline struct call_site rank_call_site(const struct rank *rank)
{
    return (struct call_site){rank->call_name,
                              HAS_CHECKS && rank->call_record ? rank->call_record->caller : NULL};
}

_Noreturn void rank_fail(struct rank *rank, int status, const char *format, ...)
    PRINTF_LIKE(3) RARELY_CALLED;
