/* A simulation: a clock, its events, and actors that run one at a time on stacks of their own.
 *
 * There is no scheduler context. An actor that blocks fires events until some actor is ready, and
 * jumps straight to it; if that is itself, nothing is switched. */
#pragma once

#include "kernel/event.h"
#include "kernel/stack.h"

struct actor {
    struct context *context; /* null until it first runs */
    struct actor *next_ready;
    struct sim *sim;
    bool is_blocked;
    struct stack stack;
    struct event timer;
    void (*body)(struct actor *actor);
};

/* Work put off until every actor of this date has run, so that all their changes share one pass. */
struct deferred {
    void (*run)(struct deferred *deferred);
    struct deferred *next;
    bool is_queued;
};

struct sim {
    double now;
    double precision; /* events less than this apart happen at the earlier date */
    double horizon;   /* nothing happens after this date */
    struct actor *running, *first_ready, *last_ready;
    struct deferred *deferred;
    struct sim_watcher *watcher; /* usually null */
    bool is_firing;              /* events: the running actor only lends its stack */
    size_t live_actors;
    volatile bool must_stop;  /* at the next switch; a signal handler may set it */
    struct actor *overflowed; /* who was found to have overrun its stack; this stops the run */
    struct context *caller, **left_context;
    struct stack_pool stacks;
    struct event_queue events;
    const void *caller_bottom; /* its stack, known only under AddressSanitizer */
    size_t caller_bytes;
};

void sim_init(struct sim *sim, double precision, size_t stack_bytes, size_t guard_bytes);
void sim_destroy(struct sim *sim);
/* Returns when no actor can run again before the horizon. Without one, those still live then are
 * deadlocked. */
void sim_run(struct sim *sim);

static inline void sim_defer(struct sim *sim, struct deferred *deferred)
{
    if (deferred->is_queued)
        return;
    deferred->is_queued = true;
    deferred->next = sim->deferred;
    sim->deferred = deferred;
}

/* Whether something due at `date` counts as happening now. */
static inline bool sim_is_due(const struct sim *sim, double date)
{
    return date - sim->now < sim->precision;
}

/* The actor is the caller's memory. It runs after those that are already ready. */
void actor_start(struct actor *actor, struct sim *sim, void (*body)(struct actor *actor));
/* Makes a blocked actor ready; does nothing to any other. */
void actor_wake(struct actor *actor);

/* These are called by the running actor, on itself. */
void actor_block(struct actor *actor);
/* A positive sleep lasts at least the precision. actor_wake() ends it early. */
void actor_sleep(struct actor *actor, double seconds);
/* Makes sim_run() return at once. */
_Noreturn void sim_halt(struct sim *sim);
_Noreturn void actor_exit(struct actor *actor);
