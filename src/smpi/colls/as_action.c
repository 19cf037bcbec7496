#include "smpi/colls/as_action.h"

/* What a side of a call holds. */
enum side_shape { UNUSED, ONE_BLOCK, ROW, BLOCKS };

static const struct form {
    enum action_kind action;
    enum coll_operation operation;
    enum side_shape shapes[SIDES];
    bool reduces; /* then the count that is sent is also the one received */
} forms[] = {
    {ACTION_BARRIER, COLL_BARRIER, {UNUSED, UNUSED}},
    {ACTION_BCAST, COLL_BCAST, {UNUSED, ONE_BLOCK}},
    {ACTION_REDUCE, COLL_REDUCE, {ONE_BLOCK, UNUSED}, true},
    {ACTION_ALLREDUCE, COLL_ALLREDUCE, {ONE_BLOCK, UNUSED}, true},
    {ACTION_SCAN, COLL_SCAN, {ONE_BLOCK, UNUSED}, true},
    {ACTION_EXSCAN, COLL_EXSCAN, {ONE_BLOCK, UNUSED}, true},
    {ACTION_REDUCESCATTER, COLL_REDUCE_SCATTER, {BLOCKS, UNUSED}, true},
    {ACTION_ALLTOALL, COLL_ALLTOALL, {ROW, ROW}},
    {ACTION_ALLGATHER, COLL_ALLGATHER, {ONE_BLOCK, ROW}},
    {ACTION_GATHER, COLL_GATHER, {ONE_BLOCK, ROW}},
    {ACTION_SCATTER, COLL_SCATTER, {ROW, ONE_BLOCK}},
    {ACTION_GATHERV, COLL_GATHERV, {ONE_BLOCK, BLOCKS}},
    {ACTION_ALLGATHERV, COLL_ALLGATHERV, {ONE_BLOCK, BLOCKS}},
    {ACTION_SCATTERV, COLL_SCATTERV, {BLOCKS, ONE_BLOCK}},
    {ACTION_ALLTOALLV, COLL_ALLTOALLV, {BLOCKS, BLOCKS}},
};

static int type_of(const struct datatype *type)
{
    return type->is_predefined ? action_type_of_size(type->size) : -1;
}

/* A side that the rank does not give, such as one in place, is told as its block of the other. */
static void tell_side(const struct collective *collective, enum side_shape shape,
                      enum action_side side, struct action *action)
{
    const struct blocks *sides[SIDES] = {&collective->args.send, &collective->args.receive};
    bool is_given = sides[side]->span.type;
    const struct blocks *blocks = is_given ? sides[side] : sides[!side];
    int type = type_of(blocks->span.type);
    int64_t unit = type < 0 ? blocks->span.type->size : 1;
    action->types[side] = (int8_t)(type < 0 ? ACTION_BYTE : type);
    if (shape != BLOCKS)
        action->counts[side] = block_at(blocks, collective->endpoint->rank).count * unit;
    for (int rank = 0; shape == BLOCKS && rank < collective->endpoint->comm->size; rank++)
        action->lists[side][rank] = is_given ? block_at(blocks, rank).count * unit : 0;
}

bool collective_to_action(const struct collective *collective, struct action *action,
                          action_lists *lists)
{
    const struct comm *comm = collective->endpoint->comm;
    const struct coll_args *args = &collective->args;
    const struct form *form = forms;
    while (form < forms + LENGTH(forms) && (int)form->operation != collective->operation)
        form++;
    if (form == forms + LENGTH(forms) || collective->given ||
        comm->group != comm->world->comm->group)
        return false;
    /* The format cannot tell these, on which the choice of an algorithm depends. */
    if (form->reduces ? args->op->kind == OP_USER || type_of(args->send.span.type) < 0
                      : args->in_place && form->shapes[SENT] == form->shapes[RECEIVED])
        return false;
    *action = (struct action){.target = args->root, .kind = (uint8_t)form->action};
    action_place_lists(action, comm->size, lists);
    for (int side = 0; side < SIDES; side++)
        if (form->shapes[side] != UNUSED)
            tell_side(collective, form->shapes[side], side, action);
    return true;
}

/* One for each size that the format has. */
static const struct datatype *phantom_of_size(int size)
{
    static struct datatype types[ACTION_LARGEST_TYPE + 1];
    if (!types[size].is_phantom) {
        types[size] = datatype_phantom_byte;
        types[size].size = types[size].extent = types[size].true_ub = size;
    }
    return &types[size];
}

static struct blocks blocks_of(const struct action *action, enum side_shape shape,
                               enum action_side side, int ranks, int64_t *starts)
{
    struct span span = {.count = action->counts[side],
                        .type = phantom_of_size(action_type_size(action->types[side]))};
    /* A call without data may send nothing at all, whereas an empty phantom is a signal. */
    if (shape != UNUSED && span_bytes(&span) == 0 && action->kind < ACTION_GATHERV)
        span = span_of_bytes(NULL, 0);
    if (shape != BLOCKS)
        return shape == ROW ? row_of(span, ranks) : blocks_repeating(span);
    starts[0] = 0;
    for (int rank = 0; rank < ranks; rank++)
        starts[rank + 1] = starts[rank] + action->lists[side][rank];
    span.count = starts[ranks];
    bool is_row = action->kind == ACTION_REDUCESCATTER;
    return (struct blocks){span, ranks, .starts = starts, is_row ? NULL : action->lists[side]};
}

struct collective collective_of_action(const struct action *action, struct endpoint *endpoint,
                                       action_lists *starts)
{
    const struct form *form = forms;
    while (form->action != action->kind)
        form++;
    int ranks = endpoint->comm->size;
    struct blocks sides[SIDES];
    if (action->kind >= ACTION_GATHERV)
        vector_reserve(starts, ((size_t)ranks + 1) * SIDES);
    for (int side = 0; side < SIDES; side++)
        sides[side] =
            blocks_of(action, form->shapes[side], side, ranks,
                      form->shapes[side] == BLOCKS ? &starts->items[side * (ranks + 1L)] : NULL);
    if (form->reduces)
        sides[RECEIVED] = blocks_repeating(block_at(&sides[SENT], endpoint->rank));
    return (struct collective){endpoint,
                               (int)form->operation,
                               {sides[SENT], sides[RECEIVED],
                                form->reduces ? op_predefined(MPI_SUM) : NULL, action->target}};
}
