#include "smpi/api/outcome.h"

#include "base/text.h"

#include <signal.h>

enum { MAX_LISTED_RANKS = 8 };

static const char stack_overflow_text[] =
    "overflowed its stack\n  hint: raise its size in KiB with --cfg=contexts/stack-size:N";

static void report_at(const struct rank *rank, double date, const char *what)
{
    fprintf(stderr, "smpirun: error: at %.9g s%s%s, rank %d on %s %s\n", date,
            rank->call_name ? " in " : "", rank->call_name ? rank->call_name : "",
            rank->process.index, rank_host_name(rank).text, what);
}

void outcome_report(const struct rank *rank, const char *what)
{
    report_at(rank, rank->world->sim.now + rank->owed_work + rank->owed_delay, what);
}

void outcome_report_signal(const struct rank *rank, const char *what, const void *address)
{
    const struct stack_pool *stacks = &rank->world->sim.stacks;
    uintptr_t depth = (uintptr_t)rank->actor.stack.bottom - (uintptr_t)address;
    outcome_report(rank, depth > 0 && depth <= stacks->guard_bytes ? stack_overflow_text : what);
}

void outcome_note_exit(struct outcome *outcome, struct rank *rank, int status)
{
    if (status == 0)
        return;

    if (outcome->failed_count++ == 0)
        *outcome = (struct outcome){rank, status, 1, rank->world->sim.now};
}

void outcome_report_failed_exits(const struct outcome *outcome)
{
    if (outcome->failed_count == 0)
        return;
    char *what = text_format("exited with status %d", outcome->first_status);
    if (outcome->failed_count > 1)
        text_append(&what, ", the first of %d that failed", outcome->failed_count);
    report_at(outcome->first_failed, outcome->first_date, what);
    memory_free(what);
}

static void report_deadlock(const struct world *world)
{
    size_t stuck = world->sim.live_actors;
    fprintf(stderr,
            "smpirun: error: deadlock at %.9g s: %zu of %d ranks wait for what cannot come\n",
            world->sim.now, stuck, world->size);
    size_t listed = 0;
    const char *last_call = NULL;
    for (const struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        /* Past the first few, only a rank that differs from the one before tells anything new. */
        if (rank->stage == RANK_EXITED || listed >= 2 * (size_t)MAX_LISTED_RANKS ||
            (listed >= MAX_LISTED_RANKS && rank->call_name == last_call))
            continue;
        fprintf(stderr, "  rank %d on %s waits in %s\n", rank->process.index,
                rank_host_name(rank).text, rank->call_name);
        last_call = rank->call_name;
        listed++;
    }
    if (stuck > listed)
        fprintf(stderr, "  and %zu more\n", stuck - listed);
}

int outcome_conclude(const struct outcome *outcome, const struct world *world, bool reports_exits)
{
    if (reports_exits)
        outcome_report_failed_exits(outcome);
    if (world->sim.overflowed) {
        outcome_report(CONTAINER_OF(world->sim.overflowed, struct rank, actor),
                       stack_overflow_text);
        return EXIT_SIGNAL_BASE + SIGSEGV;
    }
    if (world->sim.live_actors > 0)
        report_deadlock(world);
    if (outcome->failed_count > 0)
        return failure_status(outcome->first_status);
    return world->sim.live_actors > 0 ? EXIT_DEADLOCK : 0;
}
