#include "smpi/colls/collective.h"

#include "base/text.h"
#include "smpi/colls/coll_record.h"
#include "smpi/colls/selection.h"
#include "smpi/colls/step.h"
#include "smpi/core/task.h"

/* What the ranks agree on when they make the call, and then run once or many times. */
struct plan {
    const struct algorithm *algorithm;
    const struct choice *winner; /* of an automatic operation; else null */
    int tag;
};

static struct plan choose_for_all(const struct collective *collective)
{
    struct coll_call call = {collective->endpoint};
    struct coll coll = coll_whole(&call);
    enum coll_operation operation = collective->operation;
    struct rank *rank = collective->endpoint->owner;
    struct selection *selection = rank->world->collectives;
    struct call_facts facts = facts_of(&coll, operation, &collective->args, false);
    if (UNLIKELY(selection->automatic_operations & OPERATION_BIT(operation))) {
        const struct verdict *verdict =
            automatic_choose(&coll, operation, &collective->args, &facts);
        return (struct plan){verdict->algorithm, verdict->choice};
    }
    const struct choice *choice = &selection->configured[operation];
    unsigned unmet = choice->algorithm ? facts_lack(&facts, choice->algorithm->needs) : 0;
    if (unmet)
        rank_fail(rank, EXIT_BAD_INPUT,
                  "was refused: %s algorithm \"%s\" cannot run on %d rank%s: it needs %s\n"
                  "  hint: these can: %s",
                  operation_name(operation), choice->algorithm->name, coll.size, plural(coll.size),
                  need_description(unmet), usable_algorithm_names(operation, &facts));
    return (struct plan){selection_resolve(selection, choice, operation, &facts)};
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

static struct plan agree(const struct collective *collective)
{
    struct endpoint *endpoint = collective->endpoint;
    struct meeting *meeting =
        collective_meet(endpoint, collective->operation, collective->args.root);
    if (!meeting->plan) {
        struct plan chosen =
            collective->given ? (struct plan){collective->given} : choose_for_all(collective);
        meeting->plan = chosen.algorithm;
        meeting->shared = (void *)chosen.winner;
    }
    struct plan plan = {meeting->plan, meeting->shared, meeting->tag};
    meeting_leave(meeting, endpoint->comm);
    return plan;
}

static int carry_out(struct collective *collective, struct plan plan)
{
    struct coll_call call = {collective->endpoint, .tag = plan.tag, .own = plan.winner,
                             .own_operation = collective->operation};
    struct coll coll = coll_whole(&call);
    struct world *world = collective->endpoint->comm->world;
    struct collective_part *part =
        UNLIKELY(world->stream) ? stream_join(collective, &coll, plan.algorithm) : NULL;
    if (collective->given)
        plan.algorithm->run(&coll, &collective->args, &plan.algorithm->variant);
    else
        step_run(&coll, collective->operation, plan.algorithm, &collective->args);
    if (HAS_CHECKS && UNLIKELY(world->config->collectives_synchronise) && !collective->given)
        coll_run_as(&coll, COLL_BARRIER, "ompi_tree",
                    vector_args(span_phantom(0), span_phantom(0), NULL, 0));
    coll_call_end(&call);
    if (UNLIKELY(part))
        stream_leave(part, world);
    /* Whoever gave another size has come by now, if the rank's data have passed through it. */
    const struct map *disputed = &call.endpoint->comm->disputed;
    if (UNLIKELY(disputed->count > 0) && call.error == MPI_SUCCESS &&
        coll.rank != collective->args.root && map_get(disputed, (uint64_t)plan.tag))
        return MPI_ERR_OTHER;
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
    struct coll coll = coll_whole(&call);
    coll_run_as(&coll, operation, algorithm, args);
    coll_call_end(&call);
}
