#include "smpi/api/environment.h"

#include "base/text.h"
#include "smpi/api/attributes.h"
#include "smpi/api/spawn.h"
#include "smpi/colls/collective.h"
#include "smpi/core/poll.h"

#include <stdlib.h>

/* In order, so that rank 0 is the first to speak. */
static void release_from_init(struct deferred *deferred)
{
    struct world *world = &CONTAINER_OF(deferred, struct job, end_of_init)->world;
    for (struct rank *rank = world->ranks; rank < world->ranks + world->comm->size; rank++) {
        rank->stage = rank->init_stage = RANK_ACTIVE;
        actor_wake(&rank->actor);
    }
}

int call_init(struct call *call, int wanted_thread_level)
{
    struct rank *rank = call->rank;
    struct job *job = job_of(rank);
    if (rank->init_stage != RANK_BEFORE_INIT)
        return call_fail(call, MPI_ERR_OTHER, "MPI has been initialised before");
    rank->thread_level = (uint8_t)offered_thread_level(wanted_thread_level);
    actor_sleep(&rank->actor, job->world.config->init_cost);
    if (application_of(rank)) {
        rank->stage = rank->init_stage = RANK_ACTIVE;
        return call_meet_parents(call);
    }
    if (++job->ranks_in_init == job->world.comm->size) {
        job->end_of_init.run = release_from_init;
        sim_defer(&job->world.sim, &job->end_of_init);
    }
    while (rank->init_stage == RANK_BEFORE_INIT)
        actor_block(&rank->actor);
    return MPI_SUCCESS;
}

void rank_leave_mpi(struct rank *rank)
{
    if (rank->sessions > 0 || rank->init_stage == RANK_ACTIVE)
        return;
    while (rank->abandoned_sends > 0) /* they still read the rank's memory */
        rank_listen(rank, INFINITY);
    rank->stage = RANK_FINALIZED;
}

int call_finalize(struct call *call)
{
    struct rank *rank = call->rank;
    if (rank->init_stage != RANK_ACTIVE)
        return call_fail(call, MPI_ERR_OTHER, "it matches no call of MPI_Init");
    call_resume(call);
    if (!delete_attributes(call, MPI_COMM_SELF) || !delete_attributes(call, MPI_COMM_WORLD))
        return call->error;
    if (rank->world->config->finalize_barrier) {
        struct coll_args nothing = vector_args(span_phantom(0), span_phantom(0), NULL, 0);
        collective_call(&(struct collective){comm_world(rank), COLL_BARRIER, nothing});
    }
    rank->init_stage = RANK_FINALIZED;
    rank_leave_mpi(rank);
    return MPI_SUCCESS;
}

void call_abort(struct call *call, int code)
{
    rank_fail(call->rank, failure_status(code), "called MPI_Abort with code %d", code);
}

double call_wtime(void)
{
    call_begin_query("MPI_Wtime");
    return process_read_clock();
}

double call_wtick(void)
{
    return call_begin_query("MPI_Wtick").rank->world->config->timing_precision;
}

int64_t copy_host_name(const struct rank *rank, char *name)
{
    return copy_name(name, MPI_MAX_PROCESSOR_NAME, rank_host_name(rank).text);
}

size_t alignment_asked(const struct info *info)
{
    const int64_t usual = _Alignof(max_align_t);
    const char *text = info_get(info, "mpi_minimum_memory_alignment");
    int64_t asked = 0;
    bool is_valid = text && text_to_integer(text, usual, INT32_MAX, &asked);
    return (size_t)(is_valid && is_power_of_two((int)asked) ? asked : usual);
}

int call_allocate(struct call *call, MPI_Aint bytes, const struct info *info, void *pointer)
{
    if (!check_range(call, "size", bytes, 0, INT64_MAX, MPI_ERR_ARG))
        return call->error;
    void *memory = NULL; /* the program's, not the simulator's */
    if (posix_memalign(&memory, alignment_asked(info), bytes ? (size_t)bytes : 1) != 0)
        return call_fail(call, MPI_ERR_NO_MEM, "the system refused %ld bytes", bytes);
    memcpy(pointer, &memory, sizeof memory);
    return MPI_SUCCESS;
}
