#include "smpi/api/services.h"

#include "smpi/api/job.h"
#include "smpi/api/outcome.h"
#include "smpi/api/sampling.h"
#include "smpi/core/timing.h"

static struct job *served_job; /* at the end of a run, no process is resident to lead to it */

/* The C library may be called inside an MPI call too, by a reduction of the program's. */
static struct rank *leave_program(void)
{
    struct rank *rank = rank_of(process_resident);
    if (!rank->call_name)
        rank_end_burst(rank);
    return rank;
}

static void return_to_program(struct rank *rank)
{
    process_make_resident(&rank->process);
    if (!rank->call_name)
        rank_start_burst(rank);
}

static double serve_clock(bool may_switch)
{
    struct rank *rank = leave_program();
    double date = rank_read_clock(rank, may_switch);
    return_to_program(rank);
    return date;
}

static void serve_sleep(double seconds, bool may_switch)
{
    struct rank *rank = leave_program();
    if (may_switch && !rank->call_name && !rank_is_aside(rank))
        record_entry(rank, "sleep", __builtin_return_address(0));
    if (may_switch)
        rank_sleep(rank, seconds);
    else
        rank->owed_delay += seconds;
    return_to_program(rank);
}

static void serve_exit(int status)
{
    struct rank *rank = leave_program();
    rank->call_name = NULL;
    rank->call_record = NULL;
    record_entry(rank, "exit", NULL);
    rank_settle(rank);
    record_exit(rank);
    outcome_note_exit(rank, status);
    rank->stage = RANK_EXITED;
    actor_exit(&rank->actor);
}

static int serve_host_name(char *name, size_t room)
{
    return snprintf(name, room, "%s", rank_host_name(rank_of(process_resident)).text);
}

static void serve_report(struct process *process, const char *what)
{
    outcome_report(rank_of(process), what);
}

static void serve_signal_report(const struct fatal_signal *signal)
{
    outcome_report_signal(served_job, signal);
}

static bool serve_stop(void)
{
    served_job->world.sim.must_stop = true;
    return process_resident && !rank_of(process_resident)->call_name;
}

static int serve_finish(int status)
{
    return served_job->finish(served_job, status);
}

static void serve_team(int threads)
{
    struct rank *rank = rank_of(process_resident);
    teams_set(rank, threads,
              rank->call_name ? sampling_is_under_way(rank) : rank_is_measured(rank));
}

const struct process_services *services_for(struct job *job)
{
    static const struct process_services services = {
        serve_clock,         serve_sleep, serve_exit,   serve_host_name, serve_report,
        serve_signal_report, serve_stop,  serve_finish, serve_team};
    served_job = job;
    return &services;
}
