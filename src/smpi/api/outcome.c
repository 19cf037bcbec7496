#include "smpi/api/outcome.h"

#include "base/text.h"

#include <signal.h>

enum { MAX_LISTED_RANKS = 8, GRACE_SECONDS = 1 };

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

static void report_failed_exits(const struct failed_exits *failed)
{
    if (failed->count == 0)
        return;
    char *what = text_format("exited with status %d", failed->first_status);
    if (failed->count > 1)
        text_append(&what, ", the first of %d that failed", failed->count);
    report_at(failed->first, failed->first_date, what);
    memory_free(what);
}

static void end_after_grace(struct event *grace_end)
{
    const struct failed_exits *failed = CONTAINER_OF(grace_end, struct failed_exits, grace_end);
    process_flush_all();
    report_failed_exits(failed);
    process_end_run(failure_status(failed->first_status));
}

void outcome_note_exit(const struct rank *rank, int status)
{
    struct failed_exits *failed = &job_of(rank)->failed;
    struct sim *sim = &rank->world->sim;
    if (status == 0)
        return;
    if (failed->count++ == 0)
        *failed = (struct failed_exits){1, rank, status, sim->now, {.fire = end_after_grace}};
    /* A real launcher kills the job when a rank fails without MPI_Finalize. The others may have
     * something to say first, such as a usage text. */
    if (rank->stage != RANK_FINALIZED && failed->grace_end.state == EVENT_IDLE)
        event_schedule(&sim->events, &failed->grace_end, sim->now + GRACE_SECONDS);
}

void outcome_fail(struct rank *rank, int status, const char *what)
{
    process_flush_all();
    report_failed_exits(&job_of(rank)->failed);
    outcome_report(rank, what);
    process_end_run(status);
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

int outcome_conclude(const struct job *job, bool reports_exits)
{
    const struct world *world = &job->world;
    if (reports_exits)
        report_failed_exits(&job->failed);
    if (world->sim.overflowed) {
        outcome_report(CONTAINER_OF(world->sim.overflowed, struct rank, actor),
                       stack_overflow_text);
        return EXIT_SIGNAL_BASE + SIGSEGV;
    }
    if (world->sim.live_actors > 0)
        report_deadlock(world);
    if (job->failed.count > 0)
        return failure_status(job->failed.first_status);
    return world->sim.live_actors > 0 ? EXIT_DEADLOCK : 0;
}
