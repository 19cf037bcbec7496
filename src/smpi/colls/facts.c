#include "smpi/colls/facts.h"

#include "smpi/colls/locality.h"
#include "smpi/colls/patterns.h"

const struct trait_name trait_names[] = {
    {POWER_OF_TWO, "power_of_two", "a power of two"},
    {TWO_RANKS, NULL, "exactly two ranks"},
    {EVEN_RANKS, "even"},
    {GRID_2D, NULL, "a grid of ranks in two dimensions"},
    {GRID_3D, NULL, "a grid of ranks in three dimensions, with square planes"},
    {COMMUTATIVE, "commutative", "a commutative operation"},
    {PREDEFINED_OP, "predefined_op"},
    {PREDEFINED_TYPE, "predefined_type"},
    {AN_ELEMENT_EACH, "element_each"},
    {EQUAL_COUNTS, "equal_counts", "equal counts"},
    {IN_PLACE, "in_place"},
    {TWO_LEVELS, "two_levels"},
    {EQUAL_HOSTS, NULL, "the same number of ranks on each host"},
    {CONSECUTIVE, "consecutive"},
    {0},
};

const char *need_description(unsigned needs)
{
    for (const struct trait_name *name = trait_names; name->trait; name++)
        if ((needs & name->trait) && name->need)
            return name->need;
    return NULL;
}

static int64_t total_bytes(const struct blocks *blocks, int size)
{
    int64_t total = 0;
    for (int block = 0; block < size; block++)
        total += block_bytes(blocks, block);
    return total;
}

/* Bytes of the vector, or of a block for each rank. Sets *blocks to their number. */
static int64_t measure(const struct coll *coll, enum coll_operation operation,
                       const struct coll_args *args, bool is_step, int *blocks)
{
    bool is_root = coll->rank == args->root;
    int size = *blocks = coll->size;
    switch (operation) {
    case COLL_ALLGATHER:
    case COLL_ALLTOALL:
        return size * block_bytes(&args->receive, 0);
    case COLL_GATHER:
        return size * block_bytes(is_root ? &args->receive : &args->send, 0);
    case COLL_SCATTER:
        return size * block_bytes(is_root ? &args->send : &args->receive, 0);
    case COLL_ALLGATHERV:
        return total_bytes(&args->receive, size);
    case COLL_ALLTOALLV:
    case COLL_ALLTOALLW:
        return is_step ? 0 : total_bytes(&args->receive, size);
    case COLL_GATHERV:
        return is_step   ? 0
               : is_root ? total_bytes(&args->receive, size)
                         : size * block_bytes(&args->send, 0);
    case COLL_SCATTERV:
        return is_step   ? 0
               : is_root ? total_bytes(&args->send, size)
                         : size * block_bytes(&args->receive, 0);
    case COLL_REDUCE_SCATTER:
        return span_bytes(&args->send.span);
    default:
        *blocks = 1;
        return span_bytes(operation == COLL_BCAST ? &args->receive.span : &args->send.span);
    }
}

static bool has_equal_counts(const struct blocks *row)
{
    for (int block = 1; row->starts && block < row->number; block++)
        if (block_at(row, block).count != block_at(row, 0).count)
            return false;
    return true;
}

static unsigned trait_if(bool condition, enum trait trait)
{
    return condition ? trait : 0;
}

static void add_placement(struct call_facts *facts, const struct coll *coll)
{
    struct comm *comm = coll->call->endpoint->comm;
    facts->figures[FIGURE_HOSTS] = coll->size;
    facts->figures[FIGURE_PER_HOST] = 1;
    if (coll->members)
        return;
    facts->traits |= WHOLE_COMMUNICATOR;
    if (comm->world->hosts_used == comm->world->size) {
        facts->traits |= EQUAL_HOSTS | CONSECUTIVE;
        return;
    }
    const struct locality *locality = locality_of(comm);
    facts->figures[FIGURE_HOSTS] = locality->hosts;
    facts->figures[FIGURE_PER_HOST] = locality->per_host;
    facts->traits |= trait_if(locality->hosts > 1 && locality->hosts < coll->size, TWO_LEVELS) |
                     trait_if(locality->per_host > 0, EQUAL_HOSTS) |
                     trait_if(locality->is_consecutive, CONSECUTIVE);
}

static void add_reduction(struct call_facts *facts, enum coll_operation operation,
                          const struct coll_args *args)
{
    const struct span *vector = &args->send.span;
    facts->figures[FIGURE_ELEMENTS] = vector->count;
    facts->traits |=
        trait_if(args->op->commutes, COMMUTATIVE) |
        trait_if(args->op->kind != OP_USER, PREDEFINED_OP) |
        trait_if(vector->type->is_predefined, PREDEFINED_TYPE) |
        trait_if(vector->count >= floor_power_of_two((int)facts->figures[FIGURE_RANKS]),
                 AN_ELEMENT_EACH) |
        trait_if(operation == COLL_REDUCE_SCATTER && has_equal_counts(&args->send), EQUAL_COUNTS);
}

struct call_facts facts_of(const struct coll *coll, enum coll_operation operation,
                           const struct coll_args *args, bool is_step)
{
    int blocks = 0;
    int64_t total = measure(coll, operation, args, is_step, &blocks);
    bool is_alltoall = OPERATION_BIT(operation) & ALLTOALLS;
    bool all_see_sizes = !(OPERATION_BIT(operation) & PRIVATE_SIZES) && operation != COLL_BARRIER;
    struct call_facts facts = {
        trait_if(is_power_of_two(coll->size), POWER_OF_TWO) | trait_if(coll->size == 2, TWO_RANKS) |
            trait_if(coll->size % 2 == 0, EVEN_RANKS) |
            trait_if(is_alltoall && args->in_place, IN_PLACE) |
            trait_if(total == 0 && all_see_sizes, NO_DATA),
        {total / blocks, total, total, coll->size},
    };
    add_placement(&facts, coll);
    if (OPERATION_BIT(operation) & REDUCTIONS)
        add_reduction(&facts, operation, args);
    else if (operation == COLL_ALLGATHERV && total > 0)
        facts.figures[FIGURE_ELEMENTS] = total / args->receive.span.type->size;
    return facts;
}

inline unsigned facts_lack(const struct call_facts *facts, unsigned traits)
{
    unsigned lacking = traits & ~facts->traits;
    int ranks = (int)facts->figures[FIGURE_RANKS];
    if (UNLIKELY(lacking & GRID_2D) && mesh_exists(ranks, 2))
        lacking &= ~GRID_2D;
    if (UNLIKELY(lacking & GRID_3D) && mesh_exists(ranks, 3))
        lacking &= ~GRID_3D;
    return lacking;
}
