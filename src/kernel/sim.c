#include "kernel/sim.h"

#include "base/checkers.h"
#include "kernel/context.h"
#include "kernel/watcher.h"

#include <math.h>

void sim_init(struct sim *sim, double precision, size_t stack_bytes, size_t guard_bytes)
{
    *sim = (struct sim){
        .precision = precision,
        .horizon = INFINITY,
        .stacks = {.stack_bytes = round_up(stack_bytes, PAGE_BYTES),
                   .guard_bytes = round_up(guard_bytes, PAGE_BYTES),
                   .guard = guard_bytes ? GUARD_MARKER : GUARD_NONE},
    };
}

void sim_destroy(struct sim *sim)
{
    stack_pool_destroy(&sim->stacks);
    event_queue_destroy(&sim->events);
}

/* Moves the clock to the next date at which something happens. False if there is none. */
static inline bool advance(struct sim *sim)
{
    while (sim->deferred) {
        struct deferred *deferred = sim->deferred;
        sim->deferred = deferred->next;
        deferred->is_queued = false;
        deferred->run(deferred);
    }
    if (sim->first_ready || sim->events.pending == 0)
        return sim->first_ready != NULL;
    struct event *event = event_earliest(&sim->events);
    if (UNLIKELY(event->date > sim->horizon))
        return false;
    sim->now = max_double(sim->now, event->date);
    do {
        event_cancel(&sim->events, event);
        event->fire(event);
    } while (sim->events.pending > 0 &&
             sim_is_due(sim, (event = event_earliest(&sim->events))->date));
    return true;
}

/* Among many actors, the frames of the one after next have long left the cache. */
static inline void prefetch_stack(const struct actor *actor)
{
    enum { LINE_BYTES = 64, LINES = 16 };
    for (int line = 0; actor->context && line < LINES; line++)
        __builtin_prefetch((const char *)actor->context + (size_t)line * LINE_BYTES);
    __builtin_prefetch(actor->next_ready);
}

/* Null when the run is over. */
static struct actor *next_actor(struct sim *sim)
{
    while (!sim->first_ready) {
        sim->is_firing = true;
        if (sim->live_actors == 0 || !advance(sim))
            return NULL;
        sim->is_firing = false;
    }
    struct actor *next = sim->first_ready;
    sim->first_ready = next->next_ready;
    if (sim->first_ready)
        prefetch_stack(sim->first_ready);
    return next;
}

/* The first thing done after a jump is to record where the context that was left stands. */
static inline struct sim *arrive(struct context_transfer transfer)
{
    struct sim *sim = transfer.data;
    *sim->left_context = transfer.from;
    return sim;
}

RARELY_CALLED static void announce_arrival(struct sim *sim, void *saved)
{
    bool is_from_caller = sim->left_context == &sim->caller;
    __sanitizer_finish_switch_fiber(saved, is_from_caller ? &sim->caller_bottom : NULL,
                                    is_from_caller ? &sim->caller_bytes : NULL);
}

static void enter_actor(struct context_transfer transfer)
{
    if (checker_is_sanitizer())
        announce_arrival(transfer.data, NULL);
    struct actor *actor = arrive(transfer)->running;
    actor->body(actor);
    actor_exit(actor);
}

RARELY_CALLED static void give_context(struct sim *sim, struct actor *actor)
{
    actor->stack = stack_acquire(&sim->stacks);
    /* Tops at the same place in their pages would all compete for a quarter of the cache. */
    enum { COLOURS = 24, COLOUR_BYTES = 64 };
    size_t bytes = sim->stacks.stack_bytes - sim->stacks.made * 7 % COLOURS * COLOUR_BYTES;
    actor->context = make_fcontext(actor->stack.bottom + bytes, bytes, enter_actor);
}

/* The context to run next: that of an actor, or else that of sim_run()'s caller. */
static inline struct context *choose_context(struct sim *sim, struct actor *leaving)
{
    if (leaving && UNLIKELY(leaving->stack.has_canary) && stack_overflowed(leaving->stack)) {
        sim->overflowed = leaving;
        sim->must_stop = true;
    }
    sim->running = UNLIKELY(sim->must_stop) ? NULL : next_actor(sim);
    if (!sim->running)
        return sim->caller;
    if (UNLIKELY(!sim->running->context))
        give_context(sim, sim->running);
    return sim->running->context;
}

/* AddressSanitizer must know which stack is in use. */
RARELY_CALLED NOT_SANITIZED static void announce_and_jump(struct sim *sim, struct context *to,
                                                          bool is_last)
{
    void *saved = NULL;
    if (is_last)
        __asan_handle_no_return();
    __sanitizer_start_switch_fiber(is_last ? NULL : &saved,
                                   sim->running ? sim->running->stack.bottom : sim->caller_bottom,
                                   sim->running ? sim->stacks.stack_bytes : sim->caller_bytes);
    announce_arrival(arrive(context_jump(to, sim)), saved);
}

static inline void jump(struct sim *sim, struct context **from, struct context *to, bool is_last)
{
    sim->left_context = from;
    if (checker_is_sanitizer())
        announce_and_jump(sim, to, is_last);
    else
        arrive(context_jump(to, sim));
}

void sim_run(struct sim *sim)
{
    struct context *first = choose_context(sim, NULL);
    if (sim->running)
        jump(sim, &sim->caller, first, false);
}

static void ring_timer(struct event *timer)
{
    actor_wake(CONTAINER_OF(timer, struct actor, timer));
}

void actor_start(struct actor *actor, struct sim *sim, void (*body)(struct actor *actor))
{
    *actor = (struct actor){.sim = sim, .is_blocked = true, .timer.fire = ring_timer, .body = body};
    sim->live_actors++;
    actor_wake(actor);
}

void actor_wake(struct actor *actor)
{
    if (!actor->is_blocked)
        return;
    struct sim *sim = actor->sim;
    actor->is_blocked = false;
    actor->next_ready = NULL;
    if (sim->first_ready)
        sim->last_ready->next_ready = actor;
    else
        sim->first_ready = actor;
    sim->last_ready = actor;
    if (UNLIKELY(sim->watcher))
        sim->watcher->woken(sim->watcher, actor);
}

__attribute__((noinline)) void actor_block(struct actor *actor)
{
    struct sim *sim = actor->sim;
    actor->is_blocked = true;
    struct context *next = choose_context(sim, actor);
    if (sim->running != actor)
        jump(sim, &actor->context, next, false);
}

void actor_sleep(struct actor *actor, double seconds)
{
    if (seconds <= 0)
        return;
    struct sim *sim = actor->sim;
    event_schedule(&sim->events, &actor->timer, sim->now + max_double(seconds, sim->precision));
    actor_block(actor);
    event_cancel(&sim->events, &actor->timer);
}

void sim_halt(struct sim *sim)
{
    sim->must_stop = true;
    actor_block(sim->running);
    __builtin_unreachable();
}

void actor_exit(struct actor *actor)
{
    struct sim *sim = actor->sim;
    sim->live_actors--;
    struct context *next = choose_context(sim, actor);
    stack_release(&sim->stacks, actor->stack); /* not sooner: the next actor would have taken it */
    jump(sim, &actor->context, next, true);
    __builtin_unreachable();
}
