#include "smpi/api/outcome.h"

#include "base/text.h"
#include "process/source_line.h"
#include "smpi/api/analysis/analysis.h"
#include "smpi/api/diagnosis/checked_run.h"
#include "smpi/api/diagnosis/crash.h"
#include "smpi/api/diagnosis/deadlock.h"
#include "smpi/api/diagnosis/whereabouts.h"
#include "smpi/api/diagnosis/wording.h"
#include "smpi/core/task.h"

#include <errno.h>
#include <signal.h>

enum { GRACE_SECONDS = 1, INDENT = 2 };

static const char stack_overflow_text[] =
    "overflowed its stack\n  hint: raise its size in KiB with --cfg=contexts/stack-size:N";

/* Frees the text, which may be null. */
static void print(char *text)
{
    if (text)
        fputs(text, stderr);
    memory_free(text);
}

static double date_of(const struct rank *rank)
{
    return rank->world->sim.now + rank->owed_work + rank->owed_delay;
}

/* Allocates nothing, since the heap may be damaged. */
static void print_headline(const struct rank *rank, double date, const char *what)
{
    fprintf(stderr, "smpirun: error: at %.9g s%s%s, rank %d on %s %s\n", date,
            rank->call_name ? " in " : "", rank->call_name ? rank->call_name : "",
            rank->process.index, rank_host_name(rank).text, what);
}

static void print_call_and_backtrace(const struct rank *rank, const struct backtrace *backtrace)
{
    char *text = NULL;
    word_call(&text, rank, INDENT);
    word_backtrace(&text, backtrace, INDENT);
    print(text);
}

void outcome_report(const struct rank *rank, const char *what)
{
    print_headline(rank, date_of(rank), what);
    struct backtrace backtrace;
    rank_backtrace(rank, NULL, &backtrace);
    print_call_and_backtrace(rank, &backtrace);
}

static void report_failed_exits(const struct failed_exits *failed)
{
    if (failed->count == 0)
        return;
    char *what = failed->first_status ? text_format("exited with status %d", failed->first_status)
                                      : text_copy("ended without calling MPI_Finalize");
    if (failed->count > 1)
        text_append(&what, ", the first of %d that failed", failed->count);
    print_headline(failed->first, failed->first_date, what);
    memory_free(what);
    print_call_and_backtrace(failed->first, &failed->first_backtrace);
}

static bool has_program_frame(const struct backtrace *backtrace)
{
    for (int frame = 0; frame < backtrace->depth; frame++)
        if (!source_line_at(backtrace->addresses[frame])->is_runtime)
            return true;
    return false;
}

static void report_crash(const struct job *job, const struct fatal_signal *signal)
{
    int last_error = errno;
    const struct sim *sim = &job->world.sim;
    const struct rank *rank = sim->running && process_on_main_thread ? actor_rank(sim->running)
                                                                     : rank_of(process_resident);
    char what[128];
    snprintf(what, sizeof what, "%s signal %d (%s)",
             signal_is_crash(signal->number) ? "crashed with" : "was interrupted by",
             signal->number, signal_name(signal->number));
    bool is_overflow = crash_is_overflow(sim, signal);
    /* What is surest comes first, since the rest relies on memory that may be damaged. */
    print_headline(rank, date_of(rank), is_overflow ? stack_overflow_text : what);
    process_flush_all();
    struct backtrace backtrace;
    backtrace_of_signal(&backtrace, signal->context);
    /* In work that goes on behind the rank's back, only a callback has frames to show. */
    if (sim->running != &rank->actor && process_on_main_thread &&
        !(sim->running && has_program_frame(&backtrace)))
        rank_backtrace(rank, NULL, &backtrace);
    char *cause = NULL;
    if (!is_overflow)
        word_crash_cause(&cause, signal, &backtrace, last_error);
    print(cause);
    print_call_and_backtrace(rank, &backtrace);
}

static void report_interruption(struct job *job, const struct fatal_signal *signal)
{
    struct world *world = &job->world;
    struct needs needs = needs_gather(world);
    process_flush_all();
    report_failed_exits(&job->failed);
    fprintf(stderr, "smpirun: error: at %.9g s, the run was interrupted by signal %d (%s)\n",
            world->sim.now, signal->number, signal_name(signal->number));
    char *text = NULL;
    word_whereabouts(&text, world, &needs, signal->context, false);
    print(text);
    needs_destroy(&needs);
}

void outcome_report_signal(struct job *job, const struct fatal_signal *signal)
{
    if (signal->is_from_outside)
        report_interruption(job, signal);
    else
        report_crash(job, signal);
}

static _Noreturn void end_run(struct job *job, int status)
{
    process_end_run(job->finish(job, status));
}

static void end_after_grace(struct event *grace_end)
{
    struct job *job = CONTAINER_OF(grace_end, struct job, failed.grace_end);
    process_flush_all();
    report_failed_exits(&job->failed);
    end_run(job, failure_status(job->failed.first_status));
}

void outcome_note_exit(const struct rank *rank, int status)
{
    struct job *job = job_of(rank);
    struct failed_exits *failed = &job->failed;
    struct sim *sim = &rank->world->sim;
    checked_run_note_exit(rank);
    /* A program that runs alone has nobody to leave waiting. */
    if (status == 0 && (rank->init_stage != RANK_ACTIVE || !job->is_from_smpirun))
        return;
    /* A status of the program's own says more than a missing call. */
    if (failed->count++ == 0 || (status != 0 && failed->first_status == 0)) {
        failed->first = rank;
        failed->first_status = status;
        failed->first_date = sim->now;
        failed->grace_end.fire = end_after_grace;
        if (job->is_from_smpirun && rank->stage != RANK_FINALIZED)
            backtrace_here(&failed->first_backtrace);
    }
    /* A real launcher kills the job when a rank fails without MPI_Finalize. The others may have
     * something to say first, such as a usage text. */
    if (status != 0 && rank->stage != RANK_FINALIZED && failed->grace_end.state == EVENT_IDLE)
        event_schedule(&sim->events, &failed->grace_end, sim->now + GRACE_SECONDS);
}

void outcome_fail(struct rank *rank, int status, const char *what)
{
    process_flush_all();
    report_failed_exits(&job_of(rank)->failed);
    outcome_report(rank, what);
    end_run(job_of(rank), status);
}

static void report_deadlock(const struct world *world, char *explanation)
{
    int stuck = 0;
    for (const struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++)
        stuck += rank->stage != RANK_EXITED;
    fprintf(stderr, "smpirun: error: deadlock at %.9g s: %d of %d ranks %s for what cannot come\n",
            world->sim.now, stuck, world->size, stuck == 1 ? "waits" : "wait");
    print(explanation);
}

static int report_end(struct job *job, char *deadlock)
{
    struct world *world = &job->world;
    if (job->is_from_smpirun) /* alone, a program needs no word on the status that it chose */
        report_failed_exits(&job->failed);
    if (world->sim.overflowed) {
        outcome_report(actor_rank(world->sim.overflowed), stack_overflow_text);
        return EXIT_SIGNAL_BASE + SIGSEGV;
    }
    if (deadlock)
        report_deadlock(world, deadlock);
    if (job->failed.count > 0)
        return failure_status(job->failed.first_status);
    if (deadlock)
        return EXIT_DEADLOCK;
    print(unreceived_explain(world));
    print(analysis_explain_leaks(job));
    checked_run_note_success();
    return 0;
}

int outcome_conclude(struct job *job)
{
    struct world *world = &job->world;
    if (process_interruption())
        process_die(&(struct fatal_signal){process_interruption(), .is_from_outside = true});
    /* This reads the ranks' memory, which is out of reach once their output has been flushed. */
    char *deadlock =
        world->sim.live_actors > 0 && !world->sim.overflowed ? deadlock_explain(world) : NULL;
    bool is_written = process_flush_all();
    int status = report_end(job, deadlock);
    if (is_written)
        return status;
    fputs("smpirun: error: some of the program's output could not be written\n", stderr);
    return status ? status : EXIT_RUN_FAILED;
}
