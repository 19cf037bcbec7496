#include "smpi/api/run.h"

#include "base/command_line.h"
#include "platform/machine.h"
#include "process/heap.h"
#include "process/machine_speed.h"
#include "report/summary.h"
#include "smpi/api/job.h"
#include "smpi/api/outcome.h"
#include "smpi/colls/selection.h"
#include "smpi/core/group.h"
#include "smpi/core/timing.h"

#include <stdlib.h>

/* Lasts until the real process ends, which frees it faster than we could. */
struct run {
    struct job job;
    struct launch launch;
    struct machine machine;
    struct selection selection;
    struct outcome outcome;
    struct event grace_end;
};

static struct run *run_of(const struct rank *rank)
{
    return CONTAINER_OF(job_of(rank), struct run, job);
}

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
    if (may_switch && rank->cpu)
        rank_settle(rank); /* it computes first, among the ranks that compute now */
    rank->owed_delay += seconds;
    if (may_switch)
        rank_settle(rank);
    return_to_program(rank);
}

static void end_after_grace(struct event *grace_end)
{
    const struct run *run = CONTAINER_OF(grace_end, struct run, grace_end);
    process_flush_all();
    outcome_report_failed_exits(&run->outcome);
    process_end_run(failure_status(run->outcome.first_status));
}

/* A real launcher kills the job when a rank fails without MPI_Finalize. The others may have
 * something to say first, such as a usage text. */
static void start_grace(struct run *run)
{
    enum { GRACE_SECONDS = 1 };
    struct sim *sim = &run->job.world.sim;
    run->grace_end.fire = end_after_grace;
    if (run->grace_end.state == EVENT_IDLE)
        event_schedule(&sim->events, &run->grace_end, sim->now + GRACE_SECONDS);
}

static void serve_exit(int status)
{
    struct rank *rank = leave_program();
    rank->call_name = NULL;
    rank_settle(rank);
    outcome_note_exit(&run_of(rank)->outcome, rank, status);
    if (status != 0 && rank->stage != RANK_FINALIZED)
        start_grace(run_of(rank));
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

static void serve_signal_report(const char *what, const void *address)
{
    struct rank *rank = rank_of(process_resident);
    struct actor *running = rank->world->sim.running;
    if (running && process_on_main_thread)
        rank = CONTAINER_OF(running, struct rank, actor);
    outcome_report_signal(rank, what, address);
}

static void fail_run(struct rank *rank, int status, const char *what)
{
    process_flush_all();
    outcome_report_failed_exits(&run_of(rank)->outcome);
    outcome_report(rank, what);
    process_end_run(status);
}

static void run_rank(struct actor *actor)
{
    process_make_resident(&CONTAINER_OF(actor, struct rank, actor)->process);
    process_run();
}

/* A thread pool would outlive its rank's turn, so teams have one thread. */
static void keep_teams_to_one_thread(struct diag *diag)
{
    static const char *const variables[] = {"OMP_THREAD_LIMIT", "OMP_NUM_THREADS",
                                            "OPENBLAS_NUM_THREADS"};
    const char *asked = getenv("OMP_NUM_THREADS");
    if (asked && *asked && !text_equals(asked, "1"))
        diag_notice(diag, COMMAND_LINE, "OMP_NUM_THREADS has no effect: each rank runs one thread");
    for (size_t i = 0; i < LENGTH(variables); i++)
        setenv(variables[i], "1", true);
}

static bool prepare(struct run *run, const struct handover *handover, struct diag *diag)
{
    struct launch *launch = &run->launch;
    if (!launch_parse(launch, handover->words.items, handover->words.count, diag))
        return false;
    diag_clear(diag); /* smpirun has shown these notices */
    const struct config *config = &launch->config;
    /* The built-in platform's cores are the real machine's, whatever smpi/host-speed calls those.
     */
    double builtin_speed = launch->platform || config->host_speed != CONFIG_UNSET
                               ? config->host_speed
                               : machine_speed();
    if (!selection_init(&run->selection, config, diag) ||
        !machine_load(&run->machine, launch, handover->directory, builtin_speed, diag))
        return false;
    if (handover->is_from_smpirun)
        keep_teams_to_one_thread(diag);

    struct world *world = &run->job.world;
    world_init(world, config, &run->machine.platform, &run->machine.hosts);
    world->collectives = &run->selection;
    world->fail = fail_run;
    if (config->simulate_computation || !launch->platform)
        world_real_speed(world);
    run->job.empty_group = group_finish(&(struct group){0}, &world->groups);
    return true;
}

static void print_summary(const struct run *run)
{
    const struct world *world = &run->job.world;
    summary_print(&(struct summary){.config = world->config,
                                    .platform = run->launch.platform,
                                    .ranks = world->size,
                                    .hosts = world->hosts_used,
                                    .real_speed = world->real_speed,
                                    .simulated_time = world->sim.now});
}

int run_program(const struct program *program, const struct handover *handover)
{
    static const struct process_services services = {
        serve_clock, serve_sleep, serve_exit, serve_host_name, serve_report, serve_signal_report};
    struct run *run = memory_zeroed(1, sizeof *run);
    struct diag diag = {0};
    bool is_ready = prepare(run, handover, &diag);
    diag_print(&diag);
    if (!is_ready)
        return EXIT_BAD_INPUT;

    struct world *world = &run->job.world;
    if (world->config->show_map)
        machine_print_map(&run->machine);
    if (!world->config->simulate_computation)
        heap_use_huge_pages();
    process_setup(program, &world->ranks[0].process, sizeof(struct rank), world->size, &services);
    for (int i = 0; i < world->size; i++)
        actor_start(&world->ranks[i].actor, &world->sim, run_rank);
    sim_run(&world->sim);

    bool is_written = process_flush_all();
    int status = outcome_conclude(&run->outcome, world, handover->is_from_smpirun);
    if (!is_written) {
        diag_error(&diag, COMMAND_LINE, "some of the program's output could not be written");
        diag_print(&diag);
        status = status ? status : EXIT_RUN_FAILED;
    }
    if (handover->is_from_smpirun && world->config->show_summary && world->sim.live_actors == 0)
        print_summary(run);
    return status;
}
