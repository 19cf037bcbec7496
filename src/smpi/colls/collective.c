#include "smpi/colls/collective.h"

#include "base/text.h"
#include "smpi/colls/locality.h"
#include "smpi/colls/selection.h"
#include "smpi/core/task.h"

/* The span by whose size an algorithm is chosen; see struct rule. */
static struct span measure_of(const struct coll *coll, enum coll_operation operation,
                              const struct coll_args *args)
{
    bool is_root = coll->rank == args->root;
    switch (operation) {
    case COLL_ALLGATHERV: {
        struct span total = span_slice(args->receive.span, 0, 0);
        for (int block = 0; block < coll->size; block++)
            total.count += args->receive.counts[block];
        return total;
    }
    case COLL_ALLGATHER:
    case COLL_BCAST:
        return args->receive.span;
    case COLL_ALLTOALL:
        return block_at(&args->receive, 0);
    case COLL_GATHER:
        return is_root ? block_at(&args->receive, 0) : args->send.span;
    case COLL_SCATTER:
        return is_root ? block_at(&args->send, 0) : args->receive.span;
    case COLL_ALLTOALLV:
    case COLL_ALLTOALLW:
    case COLL_GATHERV:
    case COLL_SCATTERV:
        return span_phantom(0); /* no size is known to all the ranks */
    default:
        return args->send.span;
    }
}

static bool has_equal_counts(const struct blocks *row)
{
    for (int block = 1; row->starts && block < row->number; block++)
        if (block_at(row, block).count != block_at(row, 0).count)
            return false;
    return true;
}

static struct call_facts facts_of(const struct coll *coll, enum coll_operation operation,
                                  const struct coll_args *args)
{
    struct span measure = measure_of(coll, operation, args);
    unsigned traits = 0;
    traits |= is_power_of_two(coll->size) ? POWER_OF_TWO : 0;
    traits |= args->op && args->op->commutes ? COMMUTATIVE : 0;
    traits |= operation == COLL_REDUCE_SCATTER && has_equal_counts(&args->send) ? EQUAL_COUNTS : 0;
    traits |= !coll->members ? WHOLE_COMMUNICATOR : 0;
    traits |= !coll->members && comm_has_two_levels(coll->call->endpoint->comm) ? TWO_LEVELS : 0;
    traits |= args->op && args->op->kind != OP_USER ? PREDEFINED_OP : 0;
    traits |= measure.type->is_predefined ? PREDEFINED_TYPE : 0;
    traits |= measure.count >= floor_power_of_two(coll->size) ? AN_ELEMENT_EACH : 0;
    traits |= args->in_place ? IN_PLACE : 0;
    traits |= span_bytes(&measure) == 0 && !measure.type->is_phantom && operation != COLL_ALLREDUCE
                  ? NO_DATA
                  : 0;
    return (struct call_facts){coll->size, traits, span_bytes(&measure), measure.count};
}

/* Leaves the algorithm only what must travel: see struct coll_args. */
static void do_local_part(struct coll *coll, enum coll_operation operation, struct coll_args *args)
{
    bool copies = !args->in_place && coll->rank == args->root;
    switch (operation) {
    case COLL_ALLGATHER:
    case COLL_ALLGATHERV:
        if (!args->in_place)
            coll_copy(coll, block_at(&args->receive, coll->rank), args->send.span);
        args->send = blocks_repeating(block_at(&args->receive, coll->rank));
        return;
    case COLL_ALLTOALL:
    case COLL_ALLTOALLV:
    case COLL_ALLTOALLW:
        if (args->in_place) {
            args->send = coll_stage(coll, &args->receive, 0);
            coll_pack_all(coll, &args->send, &args->receive, 0);
            return;
        }
        copies = true;
        break;
    case COLL_GATHER:
    case COLL_GATHERV:
    case COLL_SCATTER:
    case COLL_SCATTERV:
        break;
    default:
        return;
    }
    if (copies)
        coll_copy(coll, block_at(&args->receive, coll->rank), block_at(&args->send, coll->rank));
}

static void run(struct coll *coll, enum coll_operation operation, const struct algorithm *algorithm,
                struct coll_args *args)
{
    do_local_part(coll, operation, args);
    algorithm->run(coll, args, &algorithm->variant);
}

void coll_run(struct coll *coll, enum coll_operation operation, struct coll_args args)
{
    struct call_facts facts = facts_of(coll, operation, &args);
    const struct selection *selection = coll->call->endpoint->comm->world->collectives;
    run(coll, operation, selection_choose(selection, operation, &facts), &args);
}

static const struct algorithm *
choose_for_all(const struct coll *coll, enum coll_operation operation, const struct coll_args *args)
{
    struct rank *rank = coll->call->endpoint->owner;
    const struct selection *selection = rank->world->collectives;
    const struct algorithm *forced = selection->operations[operation].forced;
    struct call_facts facts = facts_of(coll, operation, args);
    unsigned unmet = forced ? algorithm_unmet_needs(forced, facts.traits) : 0;
    if (unmet)
        rank_fail(rank, EXIT_BAD_INPUT,
                  "was refused: %s algorithm \"%s\" cannot run on %d ranks: it needs %s\n"
                  "  hint: these can: %s",
                  operation_name(operation), forced->name, coll->size, need_description(unmet),
                  selection_usable_names(operation, facts.traits));
    return selection_choose(selection, operation, &facts);
}

struct meeting *collective_meet(struct endpoint *endpoint, int operation, int root)
{
    struct meeting *meeting = meeting_join(endpoint);
    if (meeting->joined == 1) {
        meeting->operation = operation;
        meeting->root = root;
    } else if (meeting->operation != operation) {
        meeting_refuse(meeting, endpoint->owner, "makes another collective call than", "");
    } else if (meeting->root != root) {
        meeting_refuse(meeting, endpoint->owner, text_format("gives root %d, unlike", root),
                       text_format(" with root %d", meeting->root));
    }
    return meeting;
}

/* What the ranks agree on when they make the call, and then run once or many times. */
struct plan {
    const struct algorithm *algorithm;
    int tag;
};

static struct plan agree(const struct collective *collective)
{
    struct endpoint *endpoint = collective->endpoint;
    struct meeting *meeting =
        collective_meet(endpoint, collective->operation, collective->args.root);
    struct coll_call call = {endpoint};
    struct coll coll = {&call, endpoint->rank, endpoint->comm->size, NULL};
    if (!meeting->plan)
        meeting->plan = collective->given
                            ? collective->given
                            : choose_for_all(&coll, collective->operation, &collective->args);
    struct plan plan = {meeting->plan, meeting->tag};
    meeting_leave(meeting, endpoint->comm);
    return plan;
}

static int carry_out(struct collective *collective, struct plan plan)
{
    struct endpoint *endpoint = collective->endpoint;
    struct coll_call call = {endpoint, .tag = plan.tag};
    struct coll coll = {&call, endpoint->rank, endpoint->comm->size, NULL};
    if (collective->given)
        plan.algorithm->run(&coll, &collective->args, &plan.algorithm->variant);
    else
        run(&coll, collective->operation, plan.algorithm, &collective->args);
    coll_call_end(&call);
    return call.error;
}

int collective_call(struct collective *collective)
{
    return carry_out(collective, agree(collective));
}

struct collective_task {
    struct task task;
    struct collective collective;
    struct plan plan;
    struct op op;
};

static int run_task(struct task *task)
{
    struct collective_task *self = (struct collective_task *)task;
    struct collective collective = self->collective;
    return carry_out(&collective, self->plan);
}

static void for_each_type(const struct coll_args *args, void (*act)(const struct datatype *type))
{
    const struct blocks *sides[] = {&args->send, &args->receive};
    for (size_t side = 0; side < LENGTH(sides); side++) {
        if (sides[side]->span.type)
            act(sides[side]->span.type);
        for (int block = 0; sides[side]->types && block < sides[side]->number; block++)
            act(sides[side]->types[block]);
    }
}

static void release_types(struct task *task)
{
    for_each_type(&((struct collective_task *)task)->collective.args, datatype_unref);
}

struct request *collective_request(const struct collective *collective, struct arena_list **kept)
{
    struct collective_task *self = task_create(sizeof *self, collective->endpoint, run_task, kept);
    self->task.release = release_types;
    self->collective = *collective;
    self->plan = agree(collective);
    if (collective->args.op) {
        self->op = *collective->args.op;
        self->collective.args.op = &self->op;
    }
    for_each_type(&collective->args, datatype_ref);
    return &self->task.request;
}

void collective_step(struct endpoint *endpoint, const struct meeting *meeting,
                     enum coll_operation operation, const char *algorithm, struct coll_args args)
{
    struct coll_call call = {endpoint, .tag = meeting->tag};
    struct coll coll = {&call, endpoint->rank, endpoint->comm->size, NULL};
    run(&coll, operation, algorithm_find(operation, algorithm), &args);
    coll_call_end(&call);
}
