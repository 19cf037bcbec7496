#include "smpi/colls/trial.h"

#include "smpi/colls/step.h"

enum { TRIAL_STACK_KIB = 256 }; /* no code of the program's runs on them */

struct participant {
    struct coll_call call;
    bool is_done;
};

struct trial {
    struct world world;
    struct config config;
    struct bench *bench;
    const struct trial_call *call;
    struct datatype element;
    /* For uneven blocks. The first two go round twice, so that each rank finds its own row in them.
     */
    int64_t *onward, *backward, *starts;

    const struct choice *choice;
    const struct algorithm *algorithm;
    struct participant *participants;
    enum trial_outcome mishap;
};

static struct trial *trial_of(const struct rank *rank)
{
    return CONTAINER_OF(rank->world, struct trial, world);
}

static _Noreturn void abandon(struct rank *rank, enum trial_outcome mishap)
{
    trial_of(rank)->mishap = mishap;
    sim_halt(&rank->world->sim);
}

static void fail(struct rank *rank, int status, const char *what)
{
    (void)status;
    memory_free((char *)what);
    abandon(rank, TRIAL_FAILED);
}

static void spread_counts(struct trial *trial, size_t size)
{
    const struct trial_call *call = trial->call;
    trial->onward = memory_allocate((5 * size + 1) * sizeof(int64_t));
    trial->backward = trial->onward + 2 * size;
    trial->starts = trial->backward + 2 * size;
    for (size_t i = 0; i < 2 * size; i++) {
        trial->onward[i] = call->counts ? call->counts[i % size] : call->count;
        trial->backward[i] = call->counts ? call->counts[(2 * size - i) % size] : call->count;
    }
    trial->starts[0] = 0;
    for (size_t i = 0; i < size; i++)
        trial->starts[i + 1] = trial->starts[i] + trial->onward[i];
}

static void trial_begin(struct trial *trial, struct bench *bench, const struct trial_call *call)
{
    *trial = (struct trial){
        .config = *bench->config, .bench = bench, .call = call, .element = *call->type};
    trial->element.is_phantom = true;
    trial->config.stack_kib = TRIAL_STACK_KIB;
    world_init(&trial->world, &trial->config, bench->platform, bench->hosts);
    trial->world.collectives = bench->selection;
    trial->world.fail = fail;
    if (bench->stacks.stack_bytes)
        trial->world.sim.stacks = bench->stacks;
    if (OPERATION_BIT(call->operation) & (PRIVATE_SIZES | ONLY(ALLGATHERV) | ONLY(REDUCE_SCATTER)))
        spread_counts(trial, bench->hosts->count);
}

static void trial_end(struct trial *trial)
{
    trial->bench->stacks = trial->world.sim.stacks;
    trial->world.sim.stacks = (struct stack_pool){0};
    world_destroy(&trial->world);
    memory_free(trial->onward);
}

void bench_destroy(struct bench *bench)
{
    stack_pool_destroy(&bench->stacks);
}

static struct coll_args args_for(const struct trial *trial, int rank)
{
    const struct trial_call *call = trial->call;
    int size = trial->world.size;
    struct span own = {NULL, trial->onward ? trial->onward[rank] : call->count, &trial->element};
    struct blocks all =
        trial->onward ? (struct blocks){own, size, .starts = trial->starts, .counts = trial->onward}
                      : row_of(own, size);
    struct coll_args args = vector_args(own, own, call->op, call->root);
    unsigned operation = OPERATION_BIT(call->operation);
    if (operation & (ALLGATHERS | GATHERS | ALLTOALLS))
        args.receive = all;
    if (operation & (SCATTERS | ALLTOALLS))
        args.send = all;
    if (trial->onward && (operation & UNEVEN_ALLTOALLS)) {
        args.send.counts = trial->onward + size - rank;
        args.receive.counts = trial->backward + size - rank;
    }
    if (trial->onward && (operation & ONLY(REDUCE_SCATTER)))
        args.send =
            (struct blocks){span_slice(own, 0, trial->starts[size]), size, .starts = trial->starts};
    args.in_place = call->in_place;
    return args;
}

struct call_facts trial_facts(struct bench *bench, const struct trial_call *call)
{
    struct trial trial;
    trial_begin(&trial, bench, call);
    struct coll_call at_root = {&trial.world.comm->endpoints[call->root]};
    struct coll coll = coll_whole(&at_root);
    struct coll_args args = args_for(&trial, call->root);
    struct call_facts facts = facts_of(&coll, call->operation, &args, false);
    trial_end(&trial);
    return facts;
}

static size_t bytes_taken(const struct arena *arena)
{
    size_t bytes = 0;
    vector_each (chunk, &arena->chunks)
        bytes += chunk->bytes;
    return bytes;
}

static void take_part(struct actor *actor)
{
    struct rank *rank = CONTAINER_OF(actor, struct rank, actor);
    struct trial *trial = trial_of(rank);
    int index = (int)(rank - trial->world.ranks);
    /* Ranks start in order, each once the one before it has blocked. */
    if (bytes_taken(&rank->world->arena) > (size_t)MAX_TRIAL_GIB << 30)
        abandon(rank, TRIAL_TOO_LARGE);

    struct participant *self = &trial->participants[index];
    enum coll_operation operation = trial->call->operation;
    self->call =
        (struct coll_call){comm_world(rank), .own = trial->choice, .own_operation = operation};
    struct coll coll = coll_whole(&self->call);
    struct coll_args args = args_for(trial, index);
    step_run(&coll, operation, trial->algorithm, &args);
    coll_call_end(&self->call);
    self->is_done = true;
}

struct trial_result trial_run(struct bench *bench, const struct trial_call *call,
                              const struct choice *choice, const struct algorithm *algorithm,
                              double deadline)
{
    struct trial trial;
    trial_begin(&trial, bench, call);
    struct world *world = &trial.world;
    trial.choice = choice;
    trial.algorithm = algorithm;
    trial.participants = memory_zeroed((size_t)world->size, sizeof *trial.participants);
    world->sim.horizon = deadline;
    for (int i = 0; i < world->size; i++)
        actor_start(&world->ranks[i].actor, &world->sim, take_part);
    sim_run(&world->sim);

    struct trial_result result = {TRIAL_TIMED, world->sim.now};
    if (world->sim.live_actors > 0)
        result.outcome = trial.mishap          ? trial.mishap
                         : deadline < INFINITY ? TRIAL_SLOWER
                                               : TRIAL_FAILED;
    for (int i = 0; i < world->size; i++) {
        struct participant *participant = &trial.participants[i];
        result.has_used_own |= participant->call.has_used_own;
        if (participant->is_done)
            continue;
        if (participant->call.endpoint)
            coll_call_end(&participant->call);
        if (world->ranks[i].actor.stack.bottom)
            stack_release(&world->sim.stacks, world->ranks[i].actor.stack);
    }
    memory_free(trial.participants);
    trial_end(&trial);
    return result;
}
