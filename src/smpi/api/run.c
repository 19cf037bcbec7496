#include "smpi/api/run.h"

#include "base/command_line.h"
#include "platform/machine.h"
#include "process/heap.h"
#include "process/machine_speed.h"
#include "process/objects.h"
#include "process/segments.h"
#include "smpi/api/analysis/analysis.h"
#include "smpi/api/diagnosis/room.h"
#include "smpi/api/hybrid.h"
#include "smpi/api/job.h"
#include "smpi/api/outcome.h"
#include "smpi/api/replay.h"
#include "smpi/api/run_report.h"
#include "smpi/api/services.h"
#include "smpi/api/shared_memory.h"
#include "smpi/colls/selection.h"
#include "smpi/core/faults.h"
#include "smpi/core/group.h"
#include "smpi/core/timing.h"

/* Lasts until the real process ends, which frees it faster than we could. */
struct run {
    struct job job;
    struct launch launch;
    struct machine machine;
    struct selection selection;
    struct run_report report;
};

static void run_rank(struct actor *actor)
{
    struct rank *rank = CONTAINER_OF(actor, struct rank, actor);
    record_start(rank);
    process_make_resident(&rank->process);
    process_run(job_of(rank)->program);
}

static bool prepare(struct run *run, const struct handover *handover, struct diag *diag)
{
    struct launch *launch = &run->launch;
    if (!launch_parse(launch, handover->words.items, handover->words.count, diag))
        return false;
    diag_clear(diag); /* smpirun has shown these notices */
    if (*launch->config.replay &&
        !replay_prepare(&run->job, &launch->config, handover->directory, diag))
        return false;
    const struct config *config = &launch->config;
    run->machine.may_spawn = objects_mention("mpi_comm_spawn");
    if (!machine_load(&run->machine, launch, handover->directory, builtin_core_speed(launch),
                      diag) ||
        !room_suffices(config, (int)run->machine.hosts.count, 0, diag) ||
        !selection_init(&run->selection, launch, handover->directory, diag))
        return false;

    struct world *world = &run->job.world;
    world_init_with_room(world, config, &run->machine.platform, &run->machine.hosts,
                         run->machine.spare_ranks);
    run->job.universe = &run->machine.universe;
    world->collectives = &run->selection;
    world->fail = outcome_fail;
    analysis_setup(&run->job);
    if (handover->is_from_smpirun)
        hybrid_prepare(&world->teams, launch, diag);
    if (config->simulate_computation || !launch->platform)
        world_real_speed(world);
    run->job.empty_group = group_finish(&(struct group){0}, &world->groups);
    return true;
}

/* The one way out of a run, whatever ends it. The ranks' output and the report of a failure have
 * been written. It may run on any stack, with ranks stopped in the middle of a call. */
static int finish_run(struct job *job, int status)
{
    return run_report_close(&CONTAINER_OF(job, struct run, job)->report, status);
}

int run_program(const struct program *program, const struct handover *handover)
{
    struct run *run = memory_map(sizeof *run, PAGES_SPARSE); /* see endless_polls.h */
    struct diag diag = {0};
    run->job.program = program;
    bool is_ready = prepare(run, handover, &diag) &&
                    run_report_open(&run->report, &run->job, &run->launch, handover, &diag);
    diag_print(&diag);
    if (!is_ready)
        return EXIT_BAD_INPUT;

    struct world *world = &run->job.world;
    run->job.is_from_smpirun = handover->is_from_smpirun;
    run->job.finish = finish_run;
    if (world->config->show_map)
        machine_print_map(&run->machine);
    if (!world->config->simulate_computation)
        heap_use_huge_pages();
    shared_memory_setup(world->config);
    struct program placed = *program;
    placed.may_have_images = !run->launch.wrapper;
    process_setup(&placed, &world->ranks[0].process, sizeof(struct rank), world->capacity,
                  services_for(&run->job));
    if (!room_suffices(world->config, world->size, segments_bytes_each(), &diag)) {
        diag_print(&diag);
        return finish_run(&run->job, EXIT_BAD_INPUT);
    }
    for (int i = 0; i < world->size; i++)
        actor_start(&world->ranks[i].actor, &world->sim, run_rank);
    world_play_profiles(world);
    sim_run(&world->sim);
    return finish_run(&run->job, outcome_conclude(&run->job));
}
